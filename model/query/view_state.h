// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/scalars.h"

#include <QJsonObject>
#include <QMap>
#include <QStringList>
#include <QTimeZone>

#include <optional>
#include <vector>

namespace corehours {

enum class Period { Automatic, Day, Week, Month, Quarter, Year };

/// Includes or excludes the runs that have one of `values` in the dimension or text field `key`.
struct Filter {
    QString key;
    QStringList values; ///< as labelled in grouped results; the empty string means unknown
    bool exclude = false;
    bool operator==(const Filter&) const = default;
};

/// Includes the runs with `low <= value < high` in the numeric field `key`. Either bound may be infinite.
struct Brush {
    QString key;
    double low = 0;
    double high = 0;
    bool operator==(const Brush&) const = default;
};

/// The selection that a chart element represents.
struct DrillDown {
    std::vector<Filter> filters;
    std::vector<Brush> brushes;
    std::optional<TimeRange> range;

    bool isEmpty() const { return filters.empty() && brushes.empty() && !range; }
    bool operator==(const DrillDown&) const = default;
};

/// All state that determines what is displayed, as one value type.
struct ViewState {
    TimeRange range;
    QTimeZone zone = QTimeZone::utc();
    Period period = Period::Automatic;
    std::vector<Filter> filters; ///< a run must pass all of them
    std::vector<Brush> brushes;
    QString colorBy; ///< a dimension's key, or empty
    QString page;
    QMap<QString, QString> options; ///< the cards' option values, by option key

    /// Returns a copy without the filters and brushes on `key`, so that a card can show the other values dimmed.
    ViewState withoutFiltersOn(const QString& key) const;

    /// Returns a copy in which the filters, brushes and range of `drillDown` replace those on the same keys.
    ViewState narrowedTo(const DrillDown& drillDown) const;

    QJsonObject toJson() const;
    static ViewState fromJson(const QJsonObject& json);
    bool operator==(const ViewState&) const = default;
};

} // namespace corehours
