// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/filter_popup.h"

#include "model/query/group_by.h"
#include "model/query/value_format.h"
#include "views/widgets/controls.h"
#include "views/widgets/segmented_control.h"

#include <QBoxLayout>
#include <QPushButton>

namespace corehours {
namespace {

enum FilterMode { IncludeChecked, ExcludeChecked };

/// Returns the values of the dimension `key`. Includes `checkedValues` that match no runs, and parent accounts, which
/// have no runs of their own.
std::vector<Choice> makeFilterChoices(const QueryContext& context, const QString& key, const QStringList& checkedValues)
{
    std::vector<Choice> choices;
    QSet<QString> addedValues;
    const auto addChoice = [&](const QString& value, const QString& detail) {
        if (!addedValues.contains(value))
            choices.push_back({value, value.isEmpty() ? FilterPopup::tr("(none)") : value, detail});
        addedValues.insert(value);
    };

    if (key == "account") {
        for (const Association& association : context.data().metadata.associations) {
            if (!association.parent.isEmpty() && association.parent != "root")
                addChoice(association.parent, FilterPopup::tr("and all below"));
        }
    }
    const ResultTable groups = groupBy(context, {.dimensions = {key}, .measures = {"runs"}}).sortedDescendingBy("runs");
    const QStringList& values = groups[key].texts;
    const std::vector<double>& runCounts = groups["runs"].numbers;
    for (std::size_t row = 0; row < groups.rowCount(); ++row)
        addChoice(values[qsizetype(row)],
                  isKnown(runCounts[row]) ? formatCountWithNoun(std::uint64_t(qRound64(runCounts[row])), "run") : "");
    for (const QString& value : checkedValues)
        addChoice(value, formatCountWithNoun(0, "run"));

    const QSet<QString> checkedSet(checkedValues.begin(), checkedValues.end());
    std::stable_partition(choices.begin(), choices.end(),
                          [&](const Choice& choice) { return checkedSet.contains(choice.value); });
    return choices;
}

} // namespace

FilterPopup::FilterPopup(QWidget* anchor, const QString& key, const std::shared_ptr<const QueryEngine>& engine,
                         const ViewState& view)
    : ChoicePopup(anchor, tr("Search")), m_key(key), m_baseView(view.withoutFiltersOn(key)),
      m_modeControl(new SegmentedControl({tr("Keep"), tr("Exclude")}))
{
    setAccessibleName(tr("Filter by %1").arg(getField(key).title));
    const auto filter = std::ranges::find(view.filters, key, &Filter::key);
    const Filter currentFilter = filter == view.filters.end() ? Filter() : *filter;
    model().setCheckedValues(currentFilter.values);
    m_modeControl->setCurrentIndex(currentFilter.exclude ? ExcludeChecked : IncludeChecked);
    addFooter();

    connect(this, &ChoicePopup::rowActivated, this, [this](int row) {
        model().toggleRow(row);
        applyFilter();
    });
    connect(&m_choicesTask, &LatestTaskRunner::failed, this, &ChoicePopup::setEmptyText);
    setEmptyText(tr("Counting…"));
    m_choicesTask.run(
        [engine, key, baseView = m_baseView, currentFilter](const std::stop_token& stopToken) {
            return makeFilterChoices({*engine, baseView, stopToken}, key, currentFilter.values);
        },
        [this](std::vector<Choice> choices) {
            setEmptyText(tr("Nothing matches"));
            model().setChoices(std::move(choices));
        });
}

void FilterPopup::addFooter()
{
    QPushButton* clearButton = makeFlatButton(tr("Clear"), "link");
    auto* footer = new QHBoxLayout;
    footer->addWidget(m_modeControl);
    footer->addStretch();
    footer->addWidget(clearButton);
    static_cast<QBoxLayout*>(layout())->addLayout(footer);
    connect(m_modeControl, &SegmentedControl::activated, this, &FilterPopup::applyFilter);
    connect(clearButton, &QPushButton::clicked, this, [this] {
        model().setCheckedValues({});
        applyFilter();
    });
}

void FilterPopup::applyFilter()
{
    ViewState view = m_baseView;
    if (const QStringList values = model().checkedValues(); !values.isEmpty())
        view.filters.push_back({m_key, values, m_modeControl->currentIndex() == ExcludeChecked});
    emit viewRequested(view);
}

} // namespace corehours
