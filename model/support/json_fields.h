// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/scalars.h"

#include <QJsonArray>
#include <QJsonObject>

#include <vector>

// Writes and reads a struct as JSON from one list of its fields. Beside the struct, define
//     void visitJsonFields(auto visit, Type& value) { visit("name", value.name); ... }
// An unknown number is null; a field that the JSON lacks keeps its default.
namespace corehours {

template <class T>
concept JsonList = requires(T list) { list.emplace_back(); };

template <class T>
QJsonValue toJsonValue(const T& value)
{
    if constexpr (std::is_same_v<T, QString> || std::is_same_v<T, bool>) {
        return value;
    } else if constexpr (std::is_enum_v<T>) {
        return int(value);
    } else if constexpr (std::is_floating_point_v<T>) {
        // JSON has no infinity.
        constexpr double maxValue = std::numeric_limits<double>::max();
        return isKnown(value) ? QJsonValue(std::clamp(value, -maxValue, maxValue)) : QJsonValue();
    } else if constexpr (std::is_integral_v<T>) {
        return isKnown(value) ? QJsonValue(qint64(value)) : QJsonValue();
    } else if constexpr (JsonList<T>) {
        QJsonArray array;
        for (const auto& item : value)
            array.append(toJsonValue(item));
        return array;
    } else {
        QJsonObject object;
        visitJsonFields([&](const char* name, const auto& field) { object[QLatin1String(name)] = toJsonValue(field); },
                        const_cast<T&>(value));
        return object;
    }
}

template <class T>
void readJsonValue(const QJsonValue& json, T& value)
{
    if (json.isUndefined())
        return;
    if constexpr (std::is_same_v<T, QString>) {
        value = json.toString();
    } else if constexpr (std::is_same_v<T, bool>) {
        value = json.toBool();
    } else if constexpr (std::is_enum_v<T>) {
        value = T(json.toInt());
    } else if constexpr (std::is_floating_point_v<T>) {
        value = json.toDouble(unknown<T>);
        if (value == std::numeric_limits<T>::max() || value == std::numeric_limits<T>::lowest())
            value *= 2;
    } else if constexpr (std::is_integral_v<T>) {
        value = json.isDouble() ? T(json.toInteger()) : unknown<T>;
    } else if constexpr (JsonList<T>) {
        value.clear();
        for (const QJsonValue item : json.toArray())
            readJsonValue(item, value.emplace_back());
    } else {
        visitJsonFields([&](const char* name, auto& field) { readJsonValue(json[QLatin1String(name)], field); }, value);
    }
}

} // namespace corehours
