// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/window/load_progress_bar.h"

#include "model/document/document_controller.h"
#include "views/widgets/controls.h"
#include "views/widgets/labels.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/style/style_role.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace corehours {

LoadProgressBar::LoadProgressBar(DocumentController& controller, QWidget* parent) : QFrame(parent)
{
    static constexpr int stepCount = 1000;
    setStyleRole(*this, "notice");
    QLabel* activityLabel = makeLabel({});
    activityLabel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* progressBar = new QProgressBar;
    progressBar->setTextVisible(false);
    progressBar->setAccessibleName(tr("Loading"));
    QPushButton* cancelButton = makeFlatButton(tr("Cancel"), "link");
    cancelButton->setShortcut(Qt::Key_Escape);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(2 * gridStep, gridStep, 2 * gridStep, gridStep);
    row->setSpacing(2 * gridStep);
    row->addWidget(activityLabel, 1);
    row->addWidget(progressBar, 1);
    row->addWidget(cancelButton);
    hide();

    connect(cancelButton, &QPushButton::clicked, &controller.loader(), &BackgroundLoader::cancel);
    connect(&controller.loader(), &BackgroundLoader::loadingChanged, this, &QWidget::setVisible);
    connect(&controller.loader(), &BackgroundLoader::progressChanged, this,
            [activityLabel, progressBar](double fraction, const QString& text) {
                activityLabel->setText(text + u'…');
                progressBar->setRange(0, fraction < 0 ? 0 : stepCount);
                progressBar->setValue(qRound(fraction * stepCount));
            });
}

} // namespace corehours
