// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/field.h"

#include "model/query/fields/field_lists.h"
#include "model/support/errors.h"
#include "model/support/nearest_name.h"

namespace corehours {

double Field::readNumber(const QueryEngine& engine, Row row) const
{
    double value = unknown<double>;
    readNumbers(engine, {&row, 1}, &value);
    return value;
}

Field makeTextField(Field field, Column<Code> RunColumns::* codes, Dictionary Dictionaries::* dictionary)
{
    field.codes = codes;
    field.storedColumn = getRunColumnDescriptor(codes);
    field.dictionary = dictionary;
    field.getText = [codes, dictionary](const QueryContext& context, Row row) {
        return ((*context.data().dictionaries).*dictionary).text((context.data().runs.*codes)[row]);
    };
    return field;
}

const std::vector<Field>& getAllFields()
{
    static const std::vector<Field> catalogue = [] {
        std::vector<Field> fields;
        for (const auto makeFields : {makeDimensionFields, makeMeasureFields, makeRunFields})
            std::ranges::move(makeFields(), std::back_inserter(fields));
        return fields;
    }();
    return catalogue;
}

const Field* findField(const QString& key)
{
    const auto found = std::ranges::find(getAllFields(), key, &Field::key);
    return found == getAllFields().end() ? nullptr : &*found;
}

const Field& getField(const QString& key)
{
    if (const Field* const field = findField(key))
        return *field;
    return getFieldWithRole(key, [](const Field&) { return true; }, {});
}

QStringList listFieldKeys(const std::function<bool(const Field&)>& role)
{
    QStringList keys;
    for (const Field& field : getAllFields()) {
        if (role(field))
            keys.append(field.key);
    }
    return keys;
}

const Field& getFieldWithRole(const QString& key, const std::function<bool(const Field&)>& role,
                              const QString& roleName)
{
    const Field* const field = findField(key);
    if (field && role(*field))
        return *field;
    throw UsageError((field ? key + " is not " + roleName : QString("Unknown field key \"%1\"").arg(key)) +
                     suggestNearestName(key, listFieldKeys(role)));
}

} // namespace corehours
