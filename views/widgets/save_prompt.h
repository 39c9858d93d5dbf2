// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/widgets/transient_dialog.h"

#include <QFileDialog>
#include <QFileInfo>

#include <functional>

namespace corehours {

/// Opens a non-blocking save dialog for files with the suffix of `suggestedPath`. `fileTypeName` labels the name
/// filter, e.g. `PDF document`.
inline void promptForSavePath(QWidget* parent, const QString& title, const QString& suggestedPath,
                              const QString& fileTypeName, const std::function<void(const QString& path)>& onSelected)
{
    const QString suffix = QFileInfo(suggestedPath).suffix();
    auto* fileDialog =
        new QFileDialog(parent, title, suggestedPath, QStringLiteral("%1 (*.%2)").arg(fileTypeName, suffix));
    fileDialog->setAcceptMode(QFileDialog::AcceptSave);
    fileDialog->setDefaultSuffix(suffix);
    QObject::connect(fileDialog, &QFileDialog::fileSelected, parent, onSelected);
    openTransientDialog(fileDialog);
}

} // namespace corehours
