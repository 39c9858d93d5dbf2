// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/sacct_text/field_list.h"

#include "model/data/dictionary.h"
#include "model/sources/table_sample.h"
#include "model/support/errors.h"
#include "model/support/nearest_name.h"

#include <QRegularExpression>
#include <QSet>

namespace corehours::sacct {
namespace {

QString normalizeColumnName(QString name)
{
    return name.removeIf([](QChar c) { return !c.isLetterOrNumber(); }).toCaseFolded();
}

} // namespace

QString ColumnField::toString() const
{
    if (!field)
        return ignoredField;
    return toQString(field->name) + (unit ? ':' + toQString(unit->name) : QString());
}

const ColumnField* FieldList::findByName(const QString& key) const
{
    const auto entry = std::ranges::find_if(byName, [&](const auto& e) { return isSameColumnName(e.first, key); });
    return entry == byName.end() ? nullptr : &entry->second;
}

ColumnField parseColumnField(const QString& text)
{
    if (text == ignoredField)
        return {};
    const QString name = text.section(':', 0, 0);
    const SacctField* field = findSacctField(name.toStdString());
    field = field ? field : findFieldByPrefix(name.toStdString());
    if (!field) {
        QStringList names;
        for (const SacctField& candidate : getSacctFields())
            names << QString::fromUtf8(candidate.name.data(), qsizetype(candidate.name.size()));
        const QString suggestion = suggestNearestName(name, names);
        throw UsageError(QStringLiteral("\"%1\" is not the name of one of sacct's fields%2")
                             .arg(name, suggestion.isEmpty() ? QStringLiteral(".") : suggestion));
    }
    if (!text.contains(':'))
        return {field};

    const QString unitName = text.section(':', 1);
    QStringList unitNames;
    for (const CellUnit* const unit : listCellUnits(*field)) {
        unitNames += toQString(unit->name);
        if (!unitName.isEmpty() && unitNames.last().startsWith(unitName, Qt::CaseInsensitive))
            return {field, unit};
    }
    throw UsageError(QStringLiteral("\"%1\" is not a unit of %2; expected %3.")
                         .arg(unitName, toQString(field->name),
                              unitNames.isEmpty() ? QStringLiteral("none") : "one of " + unitNames.join(", ")));
}

FieldList parseFieldList(const QStringList& items)
{
    // Accept a list copied from a command line: `--format="JobID,JobName%30,\`.
    static const QRegularExpression commandSyntax(R"(^.*(--format[= ]|(?<![\w-])-o ?)|%-?\d*|["'\\])");
    FieldList list;
    for (const QString& item : items.join(',').remove(commandSyntax).split(',')) {
        if (const qsizetype equalsIndex = item.lastIndexOf('='); equalsIndex >= 0) {
            list.byName.emplace_back(item.left(equalsIndex).trimmed(),
                                     parseColumnField(item.mid(equalsIndex + 1).trimmed()));
            continue;
        }
        for (const QString& name : item.simplified().split(' ', Qt::SkipEmptyParts))
            list.byPosition.push_back(parseColumnField(name));
    }
    if (!items.isEmpty() && list.byName.empty() && list.byPosition.empty())
        throw UsageError("The field list is empty; expected at least one sacct field name.");
    return list;
}

QStringList makeColumnKeys(const QStringList& columnNames)
{
    QStringList keys;
    QSet<QString> usedKeys;
    for (QString key : columnNames) {
        std::ranges::replace_if(key, [](QChar c) { return !c.isLetterOrNumber(); }, u' ');
        key = key.simplified().replace(' ', '_');
        if (key.isEmpty())
            key = QStringLiteral("column_%1").arg(keys.size() + 1);
        while (usedKeys.contains(normalizeColumnName(key)))
            key += QStringLiteral("_%1").arg(keys.size() + 1);
        usedKeys.insert(normalizeColumnName(key));
        keys += key;
    }
    return keys;
}

bool isSameColumnName(const QString& a, const QString& b)
{
    return normalizeColumnName(a) == normalizeColumnName(b);
}

} // namespace corehours::sacct
