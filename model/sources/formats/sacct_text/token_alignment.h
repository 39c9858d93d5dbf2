// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/sacct_text/layout.h"

#include <functional>

namespace corehours::sacct {

/// The lowest-cost assignment of a row's tokens to columns, for rows with too many or too few tokens.
struct TokenAlignment {
    enum class Ambiguity {
        None,
        FreeTextOnly, ///< alignments of equal cost differ only in free text
        Structural,   ///< the cells in which such alignments differ are left empty
    };

    Cells cells;
    Ambiguity ambiguity = Ambiguity::None;
};

/// Returns whether a user, account or other name occurs in the file's other rows.
using KnownNamePredicate = std::function<bool(FieldId, std::string_view)>;

/// Scores every alignment against the column formats. `tokens` must be consecutive substrings of one buffer. Returns
/// nullopt if no alignment is valid or the search exceeds maxSearchSteps.
std::optional<TokenAlignment> alignTokens(const Cells& tokens, const Layout& layout, DateOrder dateOrder,
                                          const KnownNamePredicate& isKnownName = {});

} // namespace corehours::sacct
