// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/slurm/scalars.h"

#include <simdjson.h>

#include <optional>

namespace corehours {

/// An optional value in Slurm's JSON. Accepts the number and flag encodings of all parser versions.
class JsonValue {
public:
    JsonValue() = default;
    JsonValue(simdjson::dom::element element) : m_element(element) {}

    bool exists() const { return m_element.has_value(); }
    bool isArray() const { return m_element && m_element->is_array(); }
    bool isObject() const { return m_element && m_element->is_object(); }

    JsonValue operator[](std::string_view key) const
    {
        simdjson::dom::element member;
        return m_element && m_element->at_key(key).get(member) == simdjson::SUCCESS ? member : JsonValue();
    }

    /// Visits an array's elements, or a scalar itself: older parsers write a list of flags as one string.
    template <class Visit>
    void forEach(Visit visit) const
    {
        if (isArray()) {
            for (const simdjson::dom::element element : simdjson::dom::array(m_element->get_array().value_unsafe()))
                visit(JsonValue(element));
        } else if (m_element && !m_element->is_null()) {
            visit(*this);
        }
    }

    /// Empty unless it is a string.
    std::string_view text() const
    {
        return m_element && m_element->is_string() ? m_element->get_string().value_unsafe() : std::string_view();
    }

    /// Reads a plain number or a `{set, infinite, number}` wrapper. Unknown if it is unset, negative, a sentinel or too
    /// large.
    template <class T>
    T toNumber() const
    {
        if (isObject())
            return (*this)["set"].isTrue() ? (*this)["number"].toUnwrappedNumber<T>() : unknown<T>;
        return toUnwrappedNumber<T>();
    }

    bool isInfinite() const { return (*this)["infinite"].isTrue() || text() == "Infinity"; }

private:
    bool isTrue() const { return m_element && m_element->is_bool() && m_element->get_bool().value_unsafe(); }

    template <class T>
    T toUnwrappedNumber() const
    {
        std::uint64_t value = 0;
        if (m_element && m_element->get(value) == simdjson::SUCCESS)
            return value < unknown<T> - 1 ? T(value) : unknown<T>;
        double doubleValue = 0; // a post-processing tool may have written `14.0`
        const bool isInRange = m_element && m_element->get(doubleValue) == simdjson::SUCCESS && doubleValue >= 0 &&
                               doubleValue < double(unknown<T> - 1);
        return isInRange ? T(doubleValue) : unknown<T>;
    }

    std::optional<simdjson::dom::element> m_element;
};

} // namespace corehours
