// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/window/sidebar.h"

#include "model/data/calendar_days.h"
#include "model/presentation/tables/plain_tool_tip.h"
#include "model/query/calendar.h"
#include "model/query/field.h"
#include "views/pages/page_registry.h"
#include "views/widgets/condition_popup.h"
#include "views/widgets/filter_popup.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/picker_button.h"
#include "views/widgets/range_popup.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/style/icons.h"
#include "views/widgets/style/style_role.h"
#include "views/widgets/time_zone_popup.h"

#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QMenu>

namespace corehours {
namespace {

constexpr int pageRowHeight = 7 * gridStep / 2;
constexpr const char* mainFilterKeys[] = {"cluster", "partition", "account", "user", "qos", "state"};

/// Returns the dimensions whose values are names, as opposed to times.
std::vector<const Field*> getCategoricalFields()
{
    std::vector<const Field*> fields;
    for (const Field& field : getAllFields()) {
        if (field.dimensionSource == DimensionSource::Tuple || field.dimensionSource == DimensionSource::Application ||
            field.dimensionSource == DimensionSource::Reason || field.dimensionSource == DimensionSource::GpuType ||
            field.dimensionSource == DimensionSource::Node)
            fields.push_back(&field);
    }
    return fields;
}

QString getPeriodTitle(Period period)
{
    return period == Period::Automatic ? Sidebar::tr("Automatic") : getField(getPeriodKey(period)).title;
}

QMenu* makeSidebarMenu(QWidget* anchor)
{
    auto* menu = new QMenu(anchor);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->setMinimumWidth(anchor->width());
    return menu;
}

void showMenuBelowParent(QMenu& menu)
{
    menu.popup(menu.parentWidget()->mapToGlobal(menu.parentWidget()->rect().bottomLeft()));
}

void updateFilterButton(PickerButton& button, const Filter& filter)
{
    const QString countText = QString::number(filter.values.size());
    const QString names = filter.values.contains(QString()) ? QString() : filter.values.join(", ");
    const QString shortText = (filter.exclude ? Sidebar::tr("%1 excluded") : Sidebar::tr("%1 chosen")).arg(countText);
    button.setValue(names.isEmpty()  ? shortText
                    : filter.exclude ? Sidebar::tr("not %1").arg(names)
                                     : names,
                    shortText, true);
}

} // namespace

Sidebar::Sidebar(QWidget* parent)
    : QFrame(parent), m_column(makeScrollableColumnLayout(*this)), m_pageList(new QListWidget)
{
    setStyleRole(*this, "sidebar");
    setFixedWidth(28 * gridStep);
    m_column->setContentsMargins(QMargins() + gridStep);
    m_column->setSpacing(0);
    addPageList();

    addSection(tr("View"));
    m_rangeButton = addPicker(tr("Dates"), [this] { showRangePopup(); });
    m_periodButton = addPicker(tr("Period"), [this] { showPeriodMenu(); });
    m_colorByButton = addPicker(tr("Color by"), [this] { showColorByMenu(); });
    m_zoneButton = addPicker(tr("Time zone"), [this] { showZonePopup(); });

    addSection(tr("Filters"));
    for (const QString key : mainFilterKeys)
        m_filterButtons[key] =
            addPicker(getField(key).title, [this, key] { showFilterPopup(m_filterButtons[key], key); });
    m_moreFiltersButton = addPicker(tr("More filters"), [this] { showMoreFiltersMenu(); });
    m_column->addStretch();
    setFocusProxy(m_pageList);
}

void Sidebar::addPageList()
{
    setStyleRole(*m_pageList, "navigation");
    m_pageList->setAccessibleName(tr("Pages"));
    m_pageList->setIconSize({3 * gridStep, 2 * gridStep});
    m_pageList->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_pageList->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_pageList->setFixedHeight(int(getPageDefinitions().size()) * pageRowHeight);
    for (const PageDefinition& page : getPageDefinitions())
        (new QListWidgetItem(loadThemedIcon(page.id), page.title, m_pageList))->setSizeHint({0, pageRowHeight});
    m_column->addWidget(m_pageList);
    connect(m_pageList, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row < 0 || !m_engine)
            return;
        ViewState view = m_view;
        view.page = getPageDefinitions()[row].id;
        emit viewRequested(view);
    });
}

void Sidebar::addSection(const QString& title)
{
    QLabel* label = makeLabel(title.toUpper(), TextRole::Section);
    label->setContentsMargins(gridStep, 2 * gridStep, 0, gridStep / 2);
    m_column->addWidget(label);
}

PickerButton* Sidebar::addPicker(const QString& name, const std::function<void()>& onClicked)
{
    auto* button = new PickerButton(name);
    connect(button, &PickerButton::clicked, this, onClicked);
    m_column->addWidget(button);
    return button;
}

void Sidebar::displayView(const std::shared_ptr<const QueryEngine>& engine, const ViewState& view,
                          TimeRange defaultRange)
{
    const bool hasEngineChanged = std::exchange(m_engine, engine) != engine;
    m_view = view;
    m_defaultRange = defaultRange;
    if (!engine) {
        m_task.cancel();
        return;
    }
    if (hasEngineChanged)
        findMissingFields();
    const QSignalBlocker signalBlocker(m_pageList);
    m_pageList->setCurrentRow(int(&getPageDefinition(view) - getPageDefinitions().data()));
    updateViewControls();
    updateFilterButtons();
}

void Sidebar::findMissingFields()
{
    m_task.run(
        [engine = m_engine](const std::stop_token&) {
            std::map<QString, QStringList> missing;
            for (const Field* field : getCategoricalFields())
                missing[field->key] = findMissingInputs(*engine, *field);
            return missing;
        },
        [this](std::map<QString, QStringList> missing) {
            m_missingInputs = std::move(missing);
            updateFilterButtons();
        });
}

void Sidebar::updateViewControls()
{
    const std::vector<RangePreset> presets = makeRangePresets(m_engine->data(), m_view.zone);
    const auto preset = std::ranges::find(presets, m_view.range, &RangePreset::range);
    const bool hasDates = !m_engine->data().extent.isUnbounded();
    m_rangeButton->setValue(preset == presets.end() ? tr("Custom") : preset->name, {}, m_view.range != m_defaultRange);
    m_rangeButton->setEnabled(hasDates);
    m_periodButton->setValue(getPeriodTitle(m_view.period));
    m_periodButton->setEnabled(hasDates);

    const Field* colorField = findField(m_view.colorBy);
    m_colorByButton->setValue(colorField ? colorField->title : tr("Nothing"));
    const QString zone = QString(m_view.zone.id()).replace(u'_', u' ');
    m_zoneButton->setValue(formatShortZoneName(m_view.zone));
    m_zoneButton->setToolTip(
        makePlainToolTip(tr("Times are shown in %1. The Data page has the zones they are read in.").arg(zone)));
}

void Sidebar::updateFilterButtons()
{
    for (const auto& [key, button] : m_filterButtons) {
        const auto filter = std::ranges::find(m_view.filters, key, &Filter::key);
        const bool isActive = filter != m_view.filters.end();
        const QStringList& missing = m_missingInputs[key];
        if (isActive)
            updateFilterButton(*button, *filter);
        else
            button->setValue(missing.isEmpty() ? tr("All") : tr("Not in the data"));
        button->setEnabled(isActive || missing.isEmpty());
        button->setToolTip(missing.isEmpty() ? QString() : makePlainToolTip(tr("Needs %1").arg(missing.join(", "))));
        button->setVisible(isActive || key != "cluster" || m_engine->data().clusters.size() > 1);
    }
    const auto otherFilterCount = std::ranges::count_if(
        m_view.filters, [this](const Filter& filter) { return !m_filterButtons.contains(filter.key); });
    m_moreFiltersButton->setValue(otherFilterCount > 0 ? tr("%1 on").arg(otherFilterCount) : QString(), {}, true);
}

template <class Value>
void Sidebar::addViewChoice(QMenu& menu, const QString& label, Value ViewState::* member, const Value& value)
{
    QAction* action = menu.addAction(label, this, [this, member, value] {
        ViewState view = m_view;
        view.*member = value;
        emit viewRequested(view);
    });
    action->setCheckable(true);
    action->setChecked(m_view.*member == value);
}

void Sidebar::showRangePopup()
{
    auto* popup = new RangePopup(m_rangeButton, m_engine->data(), m_view);
    connect(popup, &RangePopup::rangeSelected, this,
            [this](TimeRange range) { emit viewRequested(m_view.narrowedTo({.range = range})); });
    popup->showAtAnchor();
}

void Sidebar::showPeriodMenu()
{
    QMenu* menu = makeSidebarMenu(m_periodButton);
    for (const Period period :
         {Period::Automatic, Period::Day, Period::Week, Period::Month, Period::Quarter, Period::Year})
        addViewChoice(*menu, getPeriodTitle(period), &ViewState::period, period);
    showMenuBelowParent(*menu);
}

void Sidebar::showColorByMenu()
{
    QMenu* menu = makeSidebarMenu(m_colorByButton);
    addViewChoice(*menu, tr("Nothing"), &ViewState::colorBy, QString());
    menu->addSeparator();
    for (const Field* field : getCategoricalFields()) {
        const bool hasOneValue = field->key == "cluster" && m_engine->data().clusters.size() < 2;
        if (field->dimensionSource != DimensionSource::Node && !hasOneValue && m_missingInputs[field->key].isEmpty())
            addViewChoice(*menu, field->title, &ViewState::colorBy, field->key);
    }
    showMenuBelowParent(*menu);
}

void Sidebar::showZonePopup()
{
    showTimeZonePopup(m_zoneButton, m_view.zone, [this](const QTimeZone& zone) {
        ViewState view = m_view;
        view.zone = zone;
        if (view.range != m_defaultRange)
            view.range = convertRangeToZone(view.range, m_view.zone, zone);
        emit viewRequested(view);
    });
}

void Sidebar::showMoreFiltersMenu()
{
    QMenu* menu = makeSidebarMenu(m_moreFiltersButton);
    for (const Field* field : getCategoricalFields()) {
        if (!m_filterButtons.contains(field->key)) {
            menu->addAction(field->title + u'…', this,
                            [this, field] { showFilterPopup(m_moreFiltersButton, field->key); })
                ->setEnabled(m_missingInputs[field->key].isEmpty());
        }
    }
    menu->addSeparator();
    menu->addAction(tr("A number or date…"), this, [this] {
        auto* popup = new ConditionPopup(m_moreFiltersButton, *m_engine, m_view);
        connect(popup, &ConditionPopup::viewRequested, this, &Sidebar::viewRequested);
        popup->showAtAnchor();
    });
    showMenuBelowParent(*menu);
}

void Sidebar::showFilterPopup(QWidget* anchor, const QString& key)
{
    auto* popup = new FilterPopup(anchor, key, m_engine, m_view);
    connect(popup, &FilterPopup::viewRequested, this, &Sidebar::viewRequested);
    popup->showAtAnchor();
}

} // namespace corehours
