// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

#include <vector>

namespace corehours {

enum class AnonymizationLevel {
    Off,
    Users, ///< accounts keep their names
    All,
    Publish, ///< also replaces the site's names, and perturbs times and usage
};

struct AnonymizationChoice {
    AnonymizationLevel level = AnonymizationLevel::Off;
    QString optionValue; ///< of `--anonymize`; empty for AnonymizationLevel::Off
    QString label;       ///< for menus
};

/// Returns every level, from the weakest to the strongest.
std::vector<AnonymizationChoice> getAnonymizationChoices();

/// Returns a paragraph for the user on what `level` replaces and what stays.
QString describeAnonymization(AnonymizationLevel level);

} // namespace corehours
