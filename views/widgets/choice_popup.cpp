// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/choice_popup.h"

#include "views/widgets/controls.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/style/current_theme.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/style/style_role.h"

#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace corehours {
namespace {

class ChoiceDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return {0, 7 * gridStep / 2}; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const QString detail = index.data(ChoiceModel::detailRole).toString();
        QStyleOptionViewItem itemOption = option;
        initStyleOption(&itemOption, index);
        const int availableWidth =
            itemOption.rect.width() - itemOption.fontMetrics.horizontalAdvance(detail) - 6 * gridStep;
        itemOption.text = itemOption.fontMetrics.elidedText(itemOption.text, Qt::ElideMiddle, availableWidth);
        itemOption.widget->style()->drawControl(QStyle::CE_ItemViewItem, &itemOption, painter, itemOption.widget);
        painter->setPen(getCurrentTheme().mutedText);
        painter->drawText(itemOption.rect.adjusted(0, 0, -gridStep, 0), Qt::AlignRight | Qt::AlignVCenter, detail);
    }
};

} // namespace

ChoicePopup::ChoicePopup(QWidget* anchor, const QString& searchPlaceholder)
    : Popup(anchor), m_searchEdit(makeSearchBox(searchPlaceholder)), m_listView(new QListView),
      m_emptyLabel(makeLabel(tr("Nothing matches"), TextRole::Muted))
{
    setStyleRole(*m_listView, "choices");
    m_listView->setModel(&m_model);
    m_listView->setItemDelegate(new ChoiceDelegate(m_listView));
    m_listView->setUniformItemSizes(true);
    m_listView->setFocusPolicy(Qt::NoFocus);
    m_listView->setAccessibleName(tr("Choices"));
    m_listView->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_listView->setFixedSize(40 * gridStep, 35 * gridStep);
    makeColumnLayout(m_listView, 0, 0)->addWidget(m_emptyLabel, 0, Qt::AlignCenter);

    QVBoxLayout* column = makeColumnLayout(this, 1, 1);
    column->addWidget(m_searchEdit);
    column->addWidget(m_listView);

    m_searchEdit->installEventFilter(this);
    m_searchEdit->setFocus();
    connect(m_searchEdit, &QLineEdit::textChanged, &m_model, &ChoiceModel::setSearchText);
    connect(&m_model, &ChoiceModel::modelReset, this, &ChoicePopup::onModelReset);
    connect(m_listView, &QListView::clicked, this,
            [this](const QModelIndex& index) { emit rowActivated(index.row()); });
}

void ChoicePopup::setEmptyText(const QString& text)
{
    m_emptyLabel->setText(text);
}

void ChoicePopup::onModelReset()
{
    m_isNavigating = false;
    m_emptyLabel->setVisible(m_model.rowCount() == 0);
    if (!m_searchEdit->text().isEmpty())
        m_listView->setCurrentIndex(m_model.index(0));
}

bool ChoicePopup::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::KeyPress && handleKeyPress(*static_cast<QKeyEvent*>(event)))
        return true;
    return Popup::eventFilter(watched, event);
}

bool ChoicePopup::handleKeyPress(QKeyEvent& keyEvent)
{
    const QModelIndex current = m_listView->currentIndex();
    switch (keyEvent.key()) {
    case Qt::Key_Up:
    case Qt::Key_Down:
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
        m_isNavigating = true;
        QApplication::sendEvent(m_listView, &keyEvent);
        return true;
    case Qt::Key_Space:
        if (m_isNavigating && current.isValid())
            emit rowActivated(current.row());
        return m_isNavigating;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        // Enter confirms the selection, so it must not uncheck the current row.
        if (current.isValid() && current.data(Qt::CheckStateRole) != Qt::Checked)
            emit rowActivated(current.row());
        close();
        return true;
    default:
        return false;
    }
}

} // namespace corehours
