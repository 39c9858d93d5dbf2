// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/dialogs/export_assistant.h"

#include "model/sources/export_command.h"
#include "model/support/errors.h"
#include "views/widgets/controls.h"
#include "views/widgets/date_line_edit.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/style/grid_step.h"

#include <QClipboard>
#include <QDialogButtonBox>
#include <QFontDatabase>
#include <QGridLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace corehours {

ExportAssistant::ExportAssistant(QWidget* parent)
    : QDialog(parent), m_firstDayEdit(new DateLineEdit("First day", makeDefaultExportRequest().firstDay)),
      m_lastDayEdit(new DateLineEdit("Last day", makeDefaultExportRequest().lastDay)), m_accountEdit(new QLineEdit),
      m_commandEdit(new QPlainTextEdit), m_errorLabel(makeParagraph({}, TextRole::Error)),
      m_nextStepLabel(makeParagraph({})), m_copyButton(makePrimaryButton("Copy command"))
{
    setWindowTitle("Export assistant");
    m_errorLabel->setObjectName("problem");
    m_commandEdit->setAccessibleName("Command");
    m_commandEdit->setReadOnly(true);
    m_commandEdit->setTabChangesFocus(true);
    m_commandEdit->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_commandEdit->setWordWrapMode(QTextOption::WrapAnywhere);
    m_commandEdit->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->addButton(m_copyButton, QDialogButtonBox::ActionRole);

    QVBoxLayout* column = makeColumnLayout(this, 3, 1);
    column->addWidget(makeLabel("Get your cluster's data", TextRole::Title));
    column->addWidget(makeParagraph("One command collects the jobs, nodes, accounts, reservations and limits, on any "
                                    "release of Slurm. It needs no privileges, and only reads from Slurm.",
                                    TextRole::Muted));
    const auto addStepHeading = [column](const QString& title) {
        column->addSpacing(gridStep);
        column->addWidget(makeLabel(title, TextRole::Heading));
    };
    addStepHeading("1. Choose what to export");
    column->addLayout(makeForm());
    column->addWidget(m_errorLabel);
    addStepHeading("2. Paste this into a shell on the cluster");
    column->addWidget(m_commandEdit, 1);
    addStepHeading("3. Open the result here");
    column->addWidget(m_nextStepLabel);
    column->addWidget(makeParagraph("Only your own jobs in it? Then the site sets Slurm's PrivateData. Ask its "
                                    "administrators to make you a coordinator of your account, or to run the command "
                                    "for you.",
                                    TextRole::Muted));
    column->addWidget(buttons);
    m_copyButton->setDefault(true);
    resize(95 * gridStep, 84 * gridStep);

    for (const QLineEdit* field : std::initializer_list<QLineEdit*>{m_firstDayEdit, m_lastDayEdit, m_accountEdit})
        connect(field, &QLineEdit::textChanged, this, &ExportAssistant::updateCommand);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_copyButton, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setText(m_commandEdit->toPlainText());
        m_copyButton->setText("Copied");
    });
    updateCommand();
}

QLayout* ExportAssistant::makeForm()
{
    m_accountEdit->setPlaceholderText("All that you may see");
    m_accountEdit->setToolTip("Separate several accounts with commas. The accounts below them are included");

    auto* form = new QGridLayout;
    form->setHorizontalSpacing(2 * gridStep);
    form->setVerticalSpacing(gridStep / 2);
    const std::pair<QString, QWidget*> fields[] = {
        {"First day", m_firstDayEdit}, {"Last day", m_lastDayEdit}, {"Account", m_accountEdit}};
    int columnIndex = 0;
    for (const auto& [title, field] : fields) {
        field->setAccessibleName(title);
        form->addWidget(makeLabel(title, TextRole::Caption), 0, columnIndex);
        form->addWidget(field, 1, columnIndex++);
    }
    form->setColumnStretch(2, 1);
    return form;
}

void ExportAssistant::updateCommand()
{
    const ExportRequest request{m_firstDayEdit->date(), m_lastDayEdit->date(), m_accountEdit->text()};
    m_copyButton->setText("Copy command");
    m_errorLabel->clear();
    try {
        m_commandEdit->setPlainText(buildArchiveCommand(request));
        m_nextStepLabel->setText(
            QStringLiteral("Copy %1 to this computer, and drop it on the window. There is no need to "
                           "unpack it.")
                .arg(makeArchiveName(request)));
    } catch (const UsageError& error) {
        m_commandEdit->clear();
        m_errorLabel->setText(error.message());
        m_nextStepLabel->clear();
    }
    m_errorLabel->setVisible(!m_errorLabel->text().isEmpty());
    m_copyButton->setEnabled(!m_commandEdit->document()->isEmpty());
}

} // namespace corehours
