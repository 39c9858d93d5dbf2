// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/sacct_text/layout.h"
#include "model/sources/formats/sacct_text/text_normalizer.h"

namespace corehours::sacct {

/// The first lines of a text, without those that cannot be rows.
struct TextPreamble {
    explicit TextPreamble(std::string_view head);
    TextPreamble(const TextPreamble&) = delete;
    TextPreamble& operator=(const TextPreamble&) = delete;

    /// Whether most of `lines` look like sacct's rows.
    bool hasLikelyRows() const;

    TextNormalizer normalizer;
    std::vector<std::string_view> lines; ///< above the header
    std::optional<Layout> headerLayout;  ///< of the first sacct header
    std::vector<std::string_view> linesBelowHeader;

private:
    std::string m_text;
};

} // namespace corehours::sacct
