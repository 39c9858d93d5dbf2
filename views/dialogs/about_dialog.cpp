// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/dialogs/about_dialog.h"

#include "views/widgets/icon_label.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/style/icons.h"
#include "views/widgets/transient_dialog.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>

namespace corehours {

void showAboutDialog(QWidget* parent)
{
    auto* dialog = new QDialog(parent);
    dialog->setWindowTitle(QDialog::tr("About Corehours"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);

    QVBoxLayout* column = makeColumnLayout(dialog, 3, 1);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addWidget(new IconLabel(8 * gridStep, loadApplicationIcon()));
    column->addWidget(makeLabel("Corehours " + QCoreApplication::applicationVersion(), TextRole::Title));
    column->addWidget(makeLabel(QDialog::tr("How your Slurm cluster was used, and how well.")));
    column->addWidget(makeParagraph(
        QDialog::tr("Free software under the GNU General Public License, version 3 or later, with no warranty. Made "
                    "with Qt %1. The Inter typeface is under the SIL Open Font License.")
            .arg(qVersion()),
        TextRole::Caption));
    column->addSpacing(gridStep);
    column->addWidget(buttons);
    openTransientDialog(dialog);
}

} // namespace corehours
