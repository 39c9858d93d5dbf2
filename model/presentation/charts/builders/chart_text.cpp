// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/charts/builders/chart_text.h"

#include "model/query/value_format.h"

namespace corehours {

QString formatCompact(double value, Unit unit)
{
    return formatValue(value, unit, FormatStyle::Compact);
}

QString appendNoun(const QString& valueText, const QString& pluralNoun)
{
    return (valueText + u' ' + (valueText == u"1" && pluralNoun.endsWith(u's') ? pluralNoun.chopped(1) : pluralNoun))
        .trimmed();
}

QString formatDimensionValue(const QString& key, const QString& value)
{
    if (!value.isEmpty())
        return value;
    return key == u"gpu_type"                         ? QStringLiteral("No GPU")
           : key == u"wckey" || key == u"reservation" ? QStringLiteral("(none)")
                                                      : QStringLiteral("(unknown)");
}

QString formatMeasuredShareCaveat(double share, const QString& hoursNoun)
{
    return QStringLiteral("Measured on %1 of the %2").arg(formatPercentPhrase(valueOr(share, 0)), hoursNoun);
}

} // namespace corehours
