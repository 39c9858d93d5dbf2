// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

class QLabel;
class QWidget;

namespace corehours {

enum class TextRole { Body, Muted, Caption, Heading, Title, Caveat, Error, Section, Display };

/// Returns a plain-text label.
QLabel* makeLabel(const QString& text, TextRole role = TextRole::Body, QWidget* parent = nullptr);

/// Returns a word-wrapped, selectable plain-text label.
QLabel* makeParagraph(const QString& text, TextRole role = TextRole::Body, QWidget* parent = nullptr);

} // namespace corehours
