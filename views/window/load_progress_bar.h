// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QFrame>

namespace corehours {

class DocumentController;

/// Shows the progress of a load and a Cancel button. The open data stays usable meanwhile.
class LoadProgressBar : public QFrame {
    Q_OBJECT

public:
    explicit LoadProgressBar(DocumentController& controller, QWidget* parent = nullptr);
};

} // namespace corehours
