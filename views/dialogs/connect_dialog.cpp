// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/dialogs/connect_dialog.h"

#include "model/query/calendar.h"
#include "model/sources/formats/slurmdbd/database_url.h"
#include "model/sources/formats/slurmdbd/live_database.h"
#include "views/widgets/controls.h"
#include "views/widgets/date_line_edit.h"
#include "views/widgets/labels.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/style/icons.h"
#include "views/widgets/transient_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>
#include <QSpinBox>

namespace corehours {
namespace {

constexpr int socketTransportIndex = 1;

QString formatDatabaseSummary(const DatabaseSummary& summary)
{
    const QString slurmLabel =
        summary.slurmRelease.isEmpty() ? QStringLiteral("Slurm") : "Slurm " + summary.slurmRelease;
    return ConnectDialog::tr("Connected %1 to a %2 database of about %3 jobs. Clusters: %4.")
        .arg(summary.isEncrypted ? ConnectDialog::tr("with TLS") : ConnectDialog::tr("without TLS"), slurmLabel,
             QLocale().toString(qulonglong(summary.estimatedJobCount)), summary.clusters.join(QStringLiteral(", ")));
}

} // namespace

ConnectDialog::ConnectDialog(QWidget* parent) : QDialog(parent), m_form(new QFormLayout)
{
    setWindowTitle(tr("Connect to slurmdbd's database"));
    m_form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    m_form->setHorizontalSpacing(2 * gridStep);
    m_form->setVerticalSpacing(gridStep);
    addServerRows();
    addTlsRows();
    addAccountRows();
    addFilterRows();
    m_statusLabel = makeParagraph({}, TextRole::Muted);
    m_statusLabel->setObjectName("status");
    m_errorLabel = makeParagraph({}, TextRole::Error);
    m_errorLabel->setObjectName("problem");

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(3 * gridStep, 3 * gridStep, 3 * gridStep, 2 * gridStep);
    layout->setSpacing(2 * gridStep);
    layout->addWidget(
        makeParagraph(tr("Log in to the MariaDB or MySQL server that slurmdbd writes to. Corehours only "
                         "reads: the manual's Database page shows how to make an account that cannot see job scripts. "
                         "The password is not saved."),
                      TextRole::Muted));
    layout->addLayout(m_form);
    layout->addWidget(m_statusLabel);
    layout->addWidget(m_errorLabel);
    layout->addStretch();
    layout->addLayout(makeButtons());
    setMinimumWidth(70 * gridStep);

    restoreSettings();
    updateForm();
    // Qt limits a window's initial size to two thirds of the screen, which would compress the rows.
    resize(minimumWidth(), layout->totalHeightForWidth(minimumWidth()));
    for (QLineEdit* edit :
         {m_hostEdit, m_socketEdit, m_caFileEdit, m_userEdit, m_passwordEdit, m_databaseEdit, m_clustersEdit})
        connect(edit, &QLineEdit::textChanged, this, &ConnectDialog::updateForm);
    for (DateLineEdit* dateEdit : {m_firstDayEdit, m_lastDayEdit})
        connect(dateEdit, &QLineEdit::textChanged, this, &ConnectDialog::updateForm);
    connect(m_rangeCheckBox, &QCheckBox::toggled, this, &ConnectDialog::updateForm);
    connect(m_portSpinBox, &QSpinBox::valueChanged, this, &ConnectDialog::updateForm);
    for (QComboBox* comboBox : {m_transportComboBox, m_tlsComboBox})
        connect(comboBox, &QComboBox::currentIndexChanged, this, &ConnectDialog::updateForm);
    connect(&m_connectionTestTask, &LatestTaskRunner::failed, this,
            [this](const QString& message) { showStatus(message, true); });
    connect(this, &QDialog::finished, &m_connectionTestTask, &LatestTaskRunner::cancel);
    (getValidationError().isEmpty() ? m_passwordEdit : m_hostEdit)->setFocus();
}

QLineEdit* ConnectDialog::addField(const QString& label, const char* objectName, const QString& placeholder)
{
    auto* edit = new QLineEdit;
    edit->setObjectName(objectName);
    edit->setPlaceholderText(placeholder);
    m_form->addRow(label, edit);
    return edit;
}

void ConnectDialog::addServerRows()
{
    m_transportComboBox = new QComboBox;
    m_transportComboBox->setObjectName("transport");
    m_transportComboBox->addItems({tr("Host and port"), tr("Socket on this computer")});
    m_form->addRow(tr("Connect &by"), m_transportComboBox);

    m_hostEdit = new QLineEdit;
    m_hostEdit->setObjectName("host");
    m_hostEdit->setPlaceholderText(tr("localhost, for an SSH tunnel"));
    m_portSpinBox = new QSpinBox;
    m_portSpinBox->setObjectName("port");
    m_portSpinBox->setRange(1, 65535);
    m_portSpinBox->setValue(DatabaseLogin().port);
    m_portSpinBox->setButtonSymbols(QAbstractSpinBox::NoButtons);
    auto* hostLabel = new QLabel(tr("&Host"));
    hostLabel->setBuddy(m_hostEdit);
    auto* portLabel = new QLabel(tr("P&ort"));
    portLabel->setBuddy(m_portSpinBox);
    m_addressRow = new QWidget;
    auto* addressLayout = new QHBoxLayout(m_addressRow);
    addressLayout->setContentsMargins({});
    addressLayout->setSpacing(gridStep);
    addressLayout->addWidget(m_hostEdit, 1);
    addressLayout->addWidget(portLabel);
    addressLayout->addWidget(m_portSpinBox);
    m_form->addRow(hostLabel, m_addressRow);

    m_socketEdit = addField(tr("&Socket"), "socket", QStringLiteral("/run/mysqld/mysqld.sock"));
}

void ConnectDialog::addTlsRows()
{
    m_tlsComboBox = new QComboBox;
    m_tlsComboBox->setObjectName("tls");
    // The settings store the index, so new items go last.
    using Tls = DatabaseLogin::Tls;
    m_tlsComboBox->addItem(tr("Verify a remote server's certificate"), QVariant::fromValue(Tls::VerifyRemote));
    m_tlsComboBox->addItem(tr("Encrypt, but accept any certificate"), QVariant::fromValue(Tls::Require));
    m_tlsComboBox->addItem(tr("Off"), QVariant::fromValue(Tls::Off));
    m_tlsComboBox->addItem(tr("Verify the certificate, also on localhost"), QVariant::fromValue(Tls::Verify));
    m_form->addRow(tr("TLS"), m_tlsComboBox);
    m_caFileEdit = addField(tr("&Authority"), "authority", tr("The system's, or a PEM file such as ca.pem"));
    QAction* browseAction = m_caFileEdit->addAction(loadThemedIcon("open"), QLineEdit::TrailingPosition);
    browseAction->setText(tr("Choose the certificate…"));
    connect(browseAction, &QAction::triggered, this, [this] {
        auto* fileDialog = new QFileDialog(this, tr("The authority's certificate"));
        fileDialog->setFileMode(QFileDialog::ExistingFile);
        connect(fileDialog, &QFileDialog::fileSelected, m_caFileEdit, &QLineEdit::setText);
        openTransientDialog(fileDialog);
    });
    // A weaker TLS mode applies to one server only, so editing the host resets it to the default.
    connect(m_hostEdit, &QLineEdit::textEdited, this, [this] {
        if (login().tls != Tls::Verify)
            m_tlsComboBox->setCurrentIndex(0);
    });
}

void ConnectDialog::addAccountRows()
{
    m_userEdit = addField(tr("&User"), "user");
    m_passwordEdit = addField(tr("&Password"), "password");
    m_passwordEdit->setEchoMode(QLineEdit::Password);
    m_databaseEdit = addField(tr("&Database"), "database", tr("StorageLoc in slurmdbd.conf"));
    m_databaseEdit->setText(QString::fromLatin1(defaultDatabaseName));
}

void ConnectDialog::addFilterRows()
{
    m_clustersEdit = addField(tr("C&lusters"), "clusters", tr("All, or names with commas between"));
    m_rangeCheckBox = new QCheckBox(tr("Only &from"));
    m_rangeCheckBox->setObjectName("hasRange");
    m_firstDayEdit = new DateLineEdit(tr("First day"), QDate::currentDate().addYears(-1));
    m_firstDayEdit->setObjectName("firstDay");
    m_lastDayEdit = new DateLineEdit(tr("Last day"), QDate::currentDate());
    m_lastDayEdit->setObjectName("lastDay");
    auto* rangeLayout = new QHBoxLayout;
    rangeLayout->setSpacing(gridStep);
    rangeLayout->addWidget(m_rangeCheckBox);
    rangeLayout->addWidget(m_firstDayEdit);
    rangeLayout->addWidget(makeLabel(tr("through")));
    rangeLayout->addWidget(m_lastDayEdit);
    rangeLayout->addStretch();
    m_form->addRow(tr("Dates"), rangeLayout);
}

QLayout* ConnectDialog::makeButtons()
{
    m_testButton = new QPushButton(tr("&Test"));
    m_testButton->setObjectName("test");
    m_testButton->setAutoDefault(false);
    m_connectButton = makePrimaryButton(tr("Connect"));
    m_connectButton->setObjectName("connect");
    auto* buttons = new QDialogButtonBox;
    buttons->addButton(tr("Cancel"), QDialogButtonBox::RejectRole);
    buttons->addButton(m_connectButton, QDialogButtonBox::AcceptRole);
    m_connectButton->setDefault(true);
    connect(m_testButton, &QPushButton::clicked, this, &ConnectDialog::testConnection);
    connect(buttons, &QDialogButtonBox::accepted, this, &ConnectDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &ConnectDialog::reject);
    auto* row = new QHBoxLayout;
    row->addWidget(m_testButton);
    row->addWidget(buttons, 1);
    return row;
}

DatabaseLogin ConnectDialog::login() const
{
    DatabaseLogin login;
    if (m_transportComboBox->currentIndex() == socketTransportIndex) {
        login.socket = m_socketEdit->text().trimmed();
    } else {
        login.host = m_hostEdit->text().trimmed();
        login.tls = m_tlsComboBox->currentData().value<DatabaseLogin::Tls>();
        login.tlsCaFile = m_caFileEdit->text().trimmed();
    }
    login.port = m_portSpinBox->value();
    login.user = m_userEdit->text().trimmed();
    login.password = m_passwordEdit->text();
    login.database = m_databaseEdit->text().trimmed();
    login.clusters = m_clustersEdit->text().split(QRegularExpression(QStringLiteral("[,\\s]")), Qt::SkipEmptyParts);
    if (m_rangeCheckBox->isChecked() && hasValidDates()) {
        const QTimeZone zone = QTimeZone::systemTimeZone();
        login.range = {getStartOfDay(m_firstDayEdit->date(), zone),
                       getStartOfDay(m_lastDayEdit->date().addDays(1), zone)};
    }
    return login;
}

bool ConnectDialog::hasValidDates() const
{
    return m_firstDayEdit->date().isValid() && m_lastDayEdit->date().isValid();
}

QString ConnectDialog::getValidationError() const
{
    const DatabaseLogin enteredLogin = login();
    if (enteredLogin.host.isEmpty() && enteredLogin.socket.isEmpty())
        return m_transportComboBox->currentIndex() == socketTransportIndex ? tr("Enter the socket's path.")
                                                                           : tr("Enter the host.");
    if (enteredLogin.host.contains(u'/') || enteredLogin.host.contains(u'@') || enteredLogin.host.count(u':') == 1)
        return tr("Enter only the host's name or address; the port and the user have their own fields.");
    if (enteredLogin.user.isEmpty())
        return tr("Enter the user.");
    if (enteredLogin.database.isEmpty())
        return tr("Enter the database's name.");
    if (m_rangeCheckBox->isChecked() && !hasValidDates())
        return tr("Enter both days as YYYY-MM-DD.");
    if (enteredLogin.range.isEmpty())
        return tr("The last day lies before the first.");
    return {};
}

void ConnectDialog::updateForm()
{
    const bool usesSocket = m_transportComboBox->currentIndex() == socketTransportIndex;
    m_form->setRowVisible(m_addressRow, !usesSocket);
    m_form->setRowVisible(m_socketEdit, usesSocket);
    m_tlsComboBox->setEnabled(!usesSocket);
    const DatabaseLogin::Tls tls = login().tls;
    m_caFileEdit->setEnabled(!usesSocket &&
                             (tls == DatabaseLogin::Tls::VerifyRemote || tls == DatabaseLogin::Tls::Verify));
    m_firstDayEdit->setEnabled(m_rangeCheckBox->isChecked());
    m_lastDayEdit->setEnabled(m_rangeCheckBox->isChecked());
    m_testButton->setEnabled(getValidationError().isEmpty());
    m_connectButton->setEnabled(getValidationError().isEmpty());
    // The result of an earlier connection test does not apply to the changed login.
    m_connectionTestTask.cancel();
    showStatus(getValidationError(), false);
}

void ConnectDialog::testConnection()
{
    showStatus(tr("Connecting…"), false);
    m_connectionTestTask.run(
        [enteredLogin = login()](const std::stop_token& stopToken) { return probeDatabase(enteredLogin, stopToken); },
        [this](const DatabaseSummary& summary) { showStatus(formatDatabaseSummary(summary), false); });
}

void ConnectDialog::showStatus(const QString& text, bool isError)
{
    m_statusLabel->setText(isError ? QString() : text);
    m_statusLabel->setHidden(isError);
    m_errorLabel->setText(isError ? text : QString());
    m_errorLabel->setHidden(!isError);
    // Qt does not enlarge a window to fit wrapped text.
    if (isVisible())
        resize(width(), std::max(height(), layout()->totalHeightForWidth(width())));
}

void ConnectDialog::accept()
{
    if (!getValidationError().isEmpty())
        return;
    saveSettings();
    QDialog::accept();
}

void ConnectDialog::restoreSettings()
{
    const QSettings settings;
    for (const auto& [key, widget, property] : getPersistentFields()) {
        if (settings.contains(key))
            widget->setProperty(property, settings.value(key));
    }
}

void ConnectDialog::saveSettings() const
{
    QSettings settings;
    for (const auto& [key, widget, property] : getPersistentFields())
        settings.setValue(key, widget->property(property));
}

std::vector<ConnectDialog::PersistentField> ConnectDialog::getPersistentFields() const
{
    std::vector<PersistentField> fields;
    const auto appendFields = [&fields](const char* property, std::initializer_list<QWidget*> widgets) {
        for (QWidget* widget : widgets)
            fields.push_back({"database/" + widget->objectName(), widget, property});
    };
    appendFields("text", {m_hostEdit, m_socketEdit, m_caFileEdit, m_userEdit, m_databaseEdit, m_clustersEdit,
                          m_firstDayEdit, m_lastDayEdit});
    appendFields("currentIndex", {m_transportComboBox, m_tlsComboBox});
    appendFields("value", {m_portSpinBox});
    appendFields("checked", {m_rangeCheckBox});
    return fields;
}

} // namespace corehours
