// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/pages/advice_list.h"

#include "views/widgets/controls.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/panel.h"
#include "views/widgets/paragraph.h"
#include "views/widgets/popup.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/style/style_role.h"
#include "views/widgets/table_actions.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QPushButton>

namespace corehours {
namespace {

constexpr std::size_t adviceBatchSize = 20;

void showAdviceRule(QWidget* anchor, const AdviceItem& item)
{
    auto* popup = new Popup(anchor);
    popup->setAccessibleName(item.ruleDescription);
    popup->setFixedWidth(52 * gridStep);
    QVBoxLayout* column = makeColumnLayout(popup, 2, 1);
    column->addWidget(makeParagraph(item.heading, TextRole::Heading));
    column->addWidget(makeParagraph(item.ruleDescription));
    popup->showAtAnchor();
}

/// A paragraph that fills the remaining width. Its size hints are fixed, because QLabel's lay the text out about a
/// dozen times to find a preferred size.
class AdviceParagraph : public Paragraph {
public:
    AdviceParagraph(const QString& text, const char* role)
    {
        setText(text);
        setStyleRole(*this, role);
    }

    QSize sizeHint() const override { return {gridStep, fontMetrics().height()}; }
    QSize minimumSizeHint() const override { return sizeHint(); }
};

QVBoxLayout* makeLabelColumn(const QList<QLabel*>& labels, Qt::Alignment alignment)
{
    auto* column = new QVBoxLayout;
    column->setSpacing(gridStep / 4);
    for (QLabel* label : labels) {
        label->setAlignment(alignment);
        column->addWidget(label);
    }
    column->addStretch();
    return column;
}

} // namespace

AdviceList::AdviceList(const QString& title, const QString& caption, const QString& exportFileName,
                       std::size_t initialRowCount, QList<QWidget*> headerWidgets)
    : m_initialRowCount(initialRowCount), m_rowLayout(makeColumnLayout(new QWidget, 0, 0)),
      m_exportButton(makeFlatButton(tr("Export…"), "link")), m_showMoreButton(makeFlatButton({}, "link")),
      m_emptyLabel(makeParagraph(tr("Looking…"), TextRole::Muted)),
      m_footnoteLabel(makeParagraph({}, TextRole::Caption))
{
    setStyleRole(*this, "panel");
    setAccessibleName(title);
    QVBoxLayout* column = makePanelLayout(*this, title, caption, headerWidgets << m_exportButton);
    m_emptyLabel->setAlignment(Qt::AlignCenter);
    m_emptyLabel->setMargin(2 * gridStep);
    column->addWidget(m_rowLayout->parentWidget());
    column->addWidget(m_emptyLabel);
    column->addWidget(m_showMoreButton, 0, Qt::AlignHCenter);
    column->addWidget(m_footnoteLabel);
    m_showMoreButton->hide();
    m_footnoteLabel->hide();
    m_exportButton->setEnabled(false);
    connect(m_showMoreButton, &QPushButton::clicked, this,
            [this] { showRows(std::size_t(m_rowLayout->count()) + adviceBatchSize); });
    connect(m_exportButton, &QPushButton::clicked, this, [this, exportFileName] {
        exportTable(this, TableSource::fromTable(m_content.table, QTimeZone::utc()), exportFileName);
    });
}

void AdviceList::setContent(Content content)
{
    // Free the old content on a worker thread: findings may reference a million applications.
    m_cleanupTask.run(
        [oldContent = std::exchange(m_content, std::move(content))](const std::stop_token&) { return true; },
        [](bool) {});
    while (QLayoutItem* layoutItem = m_rowLayout->takeAt(0)) {
        layoutItem->widget()->hide();
        layoutItem->widget()->deleteLater();
        delete layoutItem;
    }
    m_emptyLabel->setText(m_content.emptyMessage);
    m_emptyLabel->setVisible(m_content.items.empty());
    m_footnoteLabel->setText(m_content.footnote);
    m_footnoteLabel->setVisible(!m_content.footnote.isEmpty());
    m_exportButton->setEnabled(!m_content.items.empty());
    showRows(m_initialRowCount);
}

void AdviceList::showRows(std::size_t count)
{
    count = std::min(count, m_content.items.size());
    // Hide the container, because each row added to a visible one triggers a layout of the entire page.
    m_rowLayout->parentWidget()->hide();
    for (auto index = std::size_t(m_rowLayout->count()); index < count; ++index)
        m_rowLayout->addWidget(makeRow(m_content.items[index]));
    const std::size_t hiddenCount = m_content.items.size() - count;
    m_showMoreButton->setText(hiddenCount > adviceBatchSize
                                  ? tr("Show %1 more of %2").arg(adviceBatchSize).arg(m_content.items.size())
                                  : tr("Show %1 more").arg(hiddenCount));
    m_rowLayout->parentWidget()->setVisible(count > 0);
    m_showMoreButton->setVisible(hiddenCount > 0);

    // The default tab order is creation order, which would put new rows after the rest of the page.
    QWidget* previous = m_exportButton;
    for (int row = 0; row < m_rowLayout->count(); ++row) {
        for (QPushButton* button : m_rowLayout->itemAt(row)->widget()->findChildren<QPushButton*>())
            setTabOrder(std::exchange(previous, button), button);
    }
}

QWidget* AdviceList::makeRow(const AdviceItem& item)
{
    auto* row = new QFrame(m_rowLayout->parentWidget());
    setStyleRole(*row, "advice");
    auto* rowLayout = new QHBoxLayout(row);
    rowLayout->setContentsMargins(0, gridStep, 0, gridStep);
    rowLayout->setSpacing(2 * gridStep);

    QLabel* valueLabel = makeLabel(item.metricValue, TextRole::Title);
    valueLabel->setMinimumWidth(13 * gridStep);
    rowLayout->addLayout(makeLabelColumn({valueLabel, makeLabel(item.metricLabel, TextRole::Caption)}, Qt::AlignLeft));
    QList<QLabel*> textLabels{new AdviceParagraph(item.heading, "heading"), new AdviceParagraph(item.text, "body")};
    if (!item.details.isEmpty())
        textLabels << new AdviceParagraph(item.details, "caption");
    rowLayout->addLayout(makeLabelColumn(textLabels, Qt::AlignLeft), 1);
    if (!item.code.isEmpty()) {
        QLabel* codeLabel = makeLabel(item.code);
        setStyleRole(*codeLabel, "code");
        codeLabel->setTextInteractionFlags(Qt::TextSelectableByMouse);
        codeLabel->setMinimumWidth(27 * gridStep);
        rowLayout->addWidget(codeLabel, 0, Qt::AlignTop);
    }
    rowLayout->addLayout(makeActionButtons(item));
    return row;
}

QLayout* AdviceList::makeActionButtons(const AdviceItem& item)
{
    auto* buttonLayout = new QBoxLayout(item.code.isEmpty() ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    buttonLayout->setSpacing(0);
    buttonLayout->setAlignment(Qt::AlignTop);
    const auto addButton = [&](const QString& text, const auto& callback) {
        QPushButton* button = makeFlatButton(text, "link");
        button->setAccessibleDescription(item.heading);
        connect(button, &QPushButton::clicked, this, [callback, button] { callback(button); });
        buttonLayout->addWidget(button);
    };
    if (!item.code.isEmpty()) {
        addButton(tr("Copy"), [code = item.code](QPushButton* button) {
            QGuiApplication::clipboard()->setText(code + u'\n');
            button->setText(tr("Copied"));
        });
    }
    addButton(tr("Rule"), [item](QPushButton* button) { showAdviceRule(button, item); });
    addButton(tr("Show jobs"), [this, drillDown = item.drillDown](QPushButton*) { emit jobsRequested(drillDown); });
    return buttonLayout;
}

} // namespace corehours
