// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/window/page_header.h"

#include "model/presentation/charts/chart_catalogue.h"
#include "model/presentation/tables/plain_tool_tip.h"
#include "model/query/value_format.h"
#include "views/pages/page_registry.h"
#include "views/widgets/controls.h"
#include "views/widgets/filter_chips.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/style/style_role.h"
#include "views/widgets/time_zone_popup.h"
#include "views/window/view_history.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QShortcut>
#include <QToolButton>

namespace corehours {
namespace {

QString formatPageSubtitle(const Dataset& data, const ViewState& view)
{
    QStringList parts;
    if (data.isDemo)
        parts += demoCaveat;
    else if (data.clusters.size() > 1)
        parts += formatCountWithNoun(data.clusters.size(), "cluster");
    else
        parts += data.clusters;
    const TimeRange range = view.range.isUnbounded() ? data.extent : view.range;
    parts += range.isUnbounded() ? PageHeader::tr("No dates") : formatRange(range, view.zone);
    parts.removeAll(QString());
    return parts.join(QStringLiteral("  ·  "));
}

} // namespace

PageHeader::PageHeader(ViewHistory& history, QWidget* parent)
    : QFrame(parent), m_history(history), m_backButton(makeIconButton("back", tr("Back"))),
      m_forwardButton(makeIconButton("forward", tr("Forward"))), m_titleLabel(makeLabel({}, TextRole::Title)),
      m_subtitleLabel(makeLabel({}, TextRole::Muted)), m_zoneButton(makeFlatButton({}, "link")),
      m_updatingLabel(makeLabel(tr("Updating…"), TextRole::Caption)),
      m_jobSearchEdit(makeSearchBox(tr("Go to job id"))), m_filterChips(new FilterChips), m_rowLayout(new QHBoxLayout)
{
    setStyleRole(*this, "header");
    m_subtitleLabel->setMinimumWidth(1);
    m_subtitleLabel->setContentsMargins(gridStep, gridStep / 2, gridStep, 0);
    m_updatingLabel->hide();
    setUpJobSearch();
    m_zoneButton->setToolTip(makePlainToolTip(
        tr("The data does not say which time zone the cluster is in. The zone decides where days and months begin. "
           "Click to choose or confirm it.")));
    connect(m_zoneButton, &QPushButton::clicked, this, [this] {
        showTimeZonePopup(m_zoneButton, m_history.current().zone,
                          [this](const QTimeZone& zone) { emit zoneSelected(zone); });
    });

    m_rowLayout->setSpacing(gridStep / 2);
    m_rowLayout->addWidget(m_backButton);
    m_rowLayout->addWidget(m_forwardButton);
    m_rowLayout->addSpacing(gridStep);
    m_rowLayout->addWidget(m_titleLabel);
    m_rowLayout->addWidget(m_subtitleLabel);
    auto* zoneLayout = new QHBoxLayout;
    zoneLayout->setContentsMargins(0, gridStep / 2, 0, 0); // the subtitle's baseline
    zoneLayout->addWidget(m_zoneButton);
    m_rowLayout->addLayout(zoneLayout);
    m_rowLayout->addWidget(m_filterChips);
    m_rowLayout->addStretch();
    m_rowLayout->addWidget(m_updatingLabel);
    m_rowLayout->addSpacing(gridStep);
    m_rowLayout->addWidget(m_jobSearchEdit);
    QVBoxLayout* column = makeColumnLayout(this, 1, 1);
    column->setContentsMargins(2 * gridStep, gridStep, 2 * gridStep, gridStep);
    column->addLayout(m_rowLayout);

    m_updatingDelayTimer.setSingleShot(true);
    m_updatingDelayTimer.setInterval(250);
    connect(&m_updatingDelayTimer, &QTimer::timeout, m_updatingLabel, &QWidget::show);
    connect(m_backButton, &QToolButton::clicked, &history, &ViewHistory::goBack);
    connect(m_forwardButton, &QToolButton::clicked, &history, &ViewHistory::goForward);
    connect(m_filterChips, &FilterChips::viewRequested, &history, &ViewHistory::navigateTo);
    connect(m_filterChips, &FilterChips::clearRequested, this, &PageHeader::clearRequested);
}

void PageHeader::setUpJobSearch()
{
    m_jobSearchEdit->setFixedWidth(26 * gridStep);
    m_jobSearchEdit->setToolTip(makePlainToolTip(tr("Ctrl+F, or just type the id")));
    connect(m_jobSearchEdit, &QLineEdit::returnPressed, this, [this] {
        m_jobSearchEdit->selectAll();
        if (const QString id = m_jobSearchEdit->text().trimmed(); !id.isEmpty())
            emit jobRequested(id);
    });
    // Text inputs still receive digits, because they override shortcuts.
    for (int digit = 0; digit < 10; ++digit) {
        new QShortcut(QKeySequence(Qt::Key_0 + digit), this, this, [this, digit] {
            m_jobSearchEdit->setFocus();
            m_jobSearchEdit->setText(QString::number(digit));
        });
    }
}

void PageHeader::displayCurrentView(const Dataset& data, TimeRange defaultRange)
{
    const ViewState& view = m_history.current();
    m_backButton->setEnabled(m_history.canGoBack());
    m_forwardButton->setEnabled(m_history.canGoForward());
    m_titleLabel->setText(getPageDefinition(view).title);
    m_subtitleLabel->setText(formatPageSubtitle(data, view));
    m_zoneButton->setText(tr("Time zone guessed: %1").arg(formatShortZoneName(data.zone)));
    m_zoneButton->setVisible(data.isZoneGuessed && !data.extent.isUnbounded());
    m_filterChips->displayView(view, defaultRange);
    layOutFilterChips();
}

void PageHeader::resizeEvent(QResizeEvent* event)
{
    QFrame::resizeEvent(event);
    layOutFilterChips();
}

/// Keeps the chips beside the title while they fit, so that the page does not shift under the pointer after a click.
void PageHeader::layOutFilterChips()
{
    int requiredWidth = 16 * gridStep + m_jobSearchEdit->width();
    for (const QWidget* widget :
         std::initializer_list<QWidget*>{m_titleLabel, m_subtitleLabel, m_filterChips, m_updatingLabel})
        requiredWidth += widget->sizeHint().width();
    requiredWidth += m_zoneButton->isHidden() ? 0 : m_zoneButton->sizeHint().width();
    moveToRowOrBelow(*m_filterChips, requiredWidth <= width(), *m_rowLayout, m_rowLayout->indexOf(m_subtitleLabel) + 2);
}

void PageHeader::setUpdating(bool isUpdating)
{
    if (!isUpdating) {
        m_updatingDelayTimer.stop();
        m_updatingLabel->hide();
    } else if (!m_updatingDelayTimer.isActive()) {
        m_updatingDelayTimer.start();
    }
}

void PageHeader::focusJobSearch()
{
    m_jobSearchEdit->setFocus();
    m_jobSearchEdit->selectAll();
}

} // namespace corehours
