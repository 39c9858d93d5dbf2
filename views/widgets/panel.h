// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QList>
#include <QString>

class QFrame;
class QVBoxLayout;
class QWidget;

namespace corehours {

/// Returns a card-styled frame without a layout. Pages leave two grid steps around and between panels.
QFrame* makePanel(QWidget* parent = nullptr);

/// Adds a heading to `panel`, with `headerWidgets` at its right, and returns the layout for the panel's content.
QVBoxLayout* makePanelLayout(QFrame& panel, const QString& title, const QString& caption,
                             const QList<QWidget*>& headerWidgets = {});

} // namespace corehours
