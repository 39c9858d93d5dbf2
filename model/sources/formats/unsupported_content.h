// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

#include <string_view>

namespace corehours {

/// Classifies a file that no reader accepts.
struct UnsupportedContent {
    QString description; ///< completes "it is ..."
    QString tool;        ///< the Slurm tool that printed it, if it is a report
    QString advice;      ///< replaces the list of expected formats
    bool isUnrecognizedText = false;
};

UnsupportedContent describeUnsupportedContent(std::string_view head);

} // namespace corehours
