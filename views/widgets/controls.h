// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

class QLineEdit;
class QPushButton;
class QToolButton;
class QWidget;

namespace corehours {

/// Returns a button in the accent color, for the primary action.
QPushButton* makePrimaryButton(const QString& text, QWidget* parent = nullptr);

/// Returns a button with the style sheet `role` `link`, `row`, `chip`, `segment` or `option`. Mnemonics in `text` are
/// escaped, and the button takes focus only from the keyboard.
QPushButton* makeFlatButton(const QString& text, const char* role, QWidget* parent = nullptr);

/// `name` is the tooltip and the accessible name.
QToolButton* makeIconButton(const QString& iconName, const QString& name, QWidget* parent = nullptr);

/// `placeholder` is also the accessible name.
QLineEdit* makeSearchBox(const QString& placeholder, QWidget* parent = nullptr);

/// Escapes `text` for a button or menu item, where a single `&` marks a mnemonic.
QString escapeMnemonics(QString text);

} // namespace corehours
