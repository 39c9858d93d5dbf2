// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/dictionaries.h"

#include <concepts>
#include <stdexcept>

namespace corehours {

/// What a column reveals, which determines what anonymization does to it.
enum class PrivacyClass {
    // Text or numbers:
    Public,  ///< kept
    Private, ///< cleared
    JobId,   ///< replaced by a keyed id

    // Text only:
    Person,   ///< replaced by a pseudonym
    Project,  ///< replaced by a pseudonym, unless only users are anonymized
    SiteName, ///< embedded names are replaced; for publication, the entire name
    HostList, ///< like SiteName, for each host
    TresList, ///< site-defined resources are removed
    Jobstats, ///< node names as in HostList; for publication, its figures as in the classes below

    // Numbers only. Kept, except for publication:
    Timestamp,       ///< delayed
    Duration,        ///< scaled to match the delayed timestamps
    CumulativeUsage, ///< scaled like the duration, and rounded
    PeakUsage,       ///< scaled by a keyed factor, and rounded
};

/// The properties of a stored column other than its type.
struct ColumnDescriptor {
    const char* storedName;
    PrivacyClass privacyClass;
    Dictionary Dictionaries::* dictionary; ///< null unless the column is text
};

/// Describes a column of numbers. Does not compile if `privacyClass` is for text only.
template <class T>
    requires(!std::same_as<T, Code>)
consteval ColumnDescriptor describeColumn(const char* storedName, PrivacyClass privacyClass)
{
    if (privacyClass >= PrivacyClass::Person && privacyClass < PrivacyClass::Timestamp)
        throw std::invalid_argument("privacyClass is for text only");
    return {storedName, privacyClass, nullptr};
}

/// Describes a text column. Does not compile if `privacyClass` is for numbers only.
template <std::same_as<Code> T>
consteval ColumnDescriptor describeColumn(const char* storedName, PrivacyClass privacyClass,
                                          Dictionary Dictionaries::* dictionary)
{
    if (privacyClass >= PrivacyClass::Timestamp)
        throw std::invalid_argument("privacyClass is for numbers only");
    return {storedName, privacyClass, dictionary};
}

} // namespace corehours
