// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/style/style_role.h"

#include <QStyle>
#include <QVariant>
#include <QWidget>

namespace corehours {

void setStyleRole(QWidget& widget, const char* role)
{
    widget.setProperty("role", role);
    if (widget.testAttribute(Qt::WA_WState_Polished)) {
        widget.style()->unpolish(&widget);
        widget.style()->polish(&widget);
    }
}

} // namespace corehours
