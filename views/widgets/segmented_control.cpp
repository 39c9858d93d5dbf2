// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/segmented_control.h"

#include "views/widgets/controls.h"
#include "views/widgets/style/style_role.h"

#include <QBoxLayout>
#include <QPushButton>

namespace corehours {

SegmentedControl::SegmentedControl(const QStringList& labels, QWidget* parent) : QFrame(parent)
{
    setStyleRole(*this, "segments");
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(1, 1, 1, 1);
    row->setSpacing(0);
    for (int i = 0; i < labels.size(); ++i) {
        QPushButton* button = makeFlatButton(labels[i], "segment");
        button->setCheckable(true);
        button->setChecked(i == 0);
        m_buttonGroup.addButton(button, i);
        row->addWidget(button);
    }
    connect(&m_buttonGroup, &QButtonGroup::idClicked, this, &SegmentedControl::activated);
}

void SegmentedControl::setCurrentIndex(int index)
{
    if (QAbstractButton* button = m_buttonGroup.button(index))
        button->setChecked(true);
}

} // namespace corehours
