// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/dialogs/chart_export_dialog.h"

#include "model/support/errors.h"
#include "views/widgets/controls.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/save_prompt.h"
#include "views/widgets/style/grid_step.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QSpinBox>

namespace corehours {
namespace {

QSpinBox* makePixelSizeSpinBox()
{
    auto* spinBox = new QSpinBox;
    spinBox->setRange(ChartExportOptions::minSide, ChartExportOptions::maxSide);
    spinBox->setSuffix(QStringLiteral(" px"));
    spinBox->setSingleStep(20);
    spinBox->setKeyboardTracking(false);
    return spinBox;
}

} // namespace

ChartExportDialog::ChartExportDialog(QString baseName, ChartSpec spec, QWidget* parent)
    : QDialog(parent), m_baseName(std::move(baseName)), m_spec(std::move(spec)), m_presetComboBox(new QComboBox),
      m_widthSpinBox(makePixelSizeSpinBox()), m_heightSpinBox(makePixelSizeSpinBox()), m_formatComboBox(new QComboBox),
      m_themeComboBox(new QComboBox), m_previewLabel(new QLabel), m_pixelSizeLabel(makeLabel({}, TextRole::Caption)),
      m_errorLabel(makeParagraph({}, TextRole::Error))
{
    setWindowTitle(tr("Export chart"));
    m_previewLabel->setFixedSize(72 * gridStep, 48 * gridStep);
    m_previewLabel->setAlignment(Qt::AlignCenter);
    m_previewLabel->setAccessibleName(tr("Preview"));

    auto* row = new QHBoxLayout;
    row->setSpacing(2 * gridStep);
    row->addWidget(m_previewLabel);
    row->addLayout(makeForm());
    QVBoxLayout* column = makeColumnLayout(this, 2, 1);
    column->addLayout(row);
    column->addWidget(m_errorLabel);
    column->addWidget(makeButtons());

    connect(m_presetComboBox, &QComboBox::currentIndexChanged, this, &ChartExportDialog::applyPreset);
    connect(m_themeComboBox, &QComboBox::currentIndexChanged, this, &ChartExportDialog::updatePreview);
    for (QSpinBox* spinBox : {m_widthSpinBox, m_heightSpinBox})
        connect(spinBox, &QSpinBox::valueChanged, this, &ChartExportDialog::updatePreview);
    applyPreset();
}

QLayout* ChartExportDialog::makeForm()
{
    for (const ChartPreset& preset : getChartPresets())
        m_presetComboBox->addItem(preset.title);
    m_formatComboBox->addItem(tr("PNG image"), "png");
    m_formatComboBox->addItem(tr("SVG drawing"), "svg");
    m_formatComboBox->addItem(tr("PDF document"), "pdf");
    m_themeComboBox->addItem(tr("Light"), Theme::light().isDark);
    m_themeComboBox->addItem(tr("Dark"), Theme::dark().isDark);

    auto* form = new QFormLayout;
    form->setSpacing(gridStep);
    form->addRow(tr("&Preset"), m_presetComboBox);
    form->addRow(tr("&Width"), m_widthSpinBox);
    form->addRow(tr("&Height"), m_heightSpinBox);
    form->addRow(tr("&Format"), m_formatComboBox);
    form->addRow(tr("&Theme"), m_themeComboBox);
    form->addRow(m_pixelSizeLabel);
    return form;
}

QWidget* ChartExportDialog::makeButtons()
{
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(makePrimaryButton(tr("&Save…")), QDialogButtonBox::AcceptRole);
    connect(buttons->addButton(tr("C&opy"), QDialogButtonBox::ActionRole), &QPushButton::clicked, this,
            [this] { runExportAndAccept([this] { copyChart(m_spec, exportOptions()); }); });
    connect(buttons, &QDialogButtonBox::accepted, this, &ChartExportDialog::promptForPath);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    return buttons;
}

ChartExportOptions ChartExportDialog::exportOptions() const
{
    return {.size = {m_widthSpinBox->value(), m_heightSpinBox->value()},
            .scale = m_scale,
            .theme = m_themeComboBox->currentData().toBool() ? Theme::dark() : Theme::light()};
}

void ChartExportDialog::applyPreset()
{
    const ChartPreset& preset = getChartPresets()[m_presetComboBox->currentIndex()];
    const QSignalBlocker widthSignalBlocker(m_widthSpinBox);
    const QSignalBlocker heightSignalBlocker(m_heightSpinBox);
    m_scale = preset.scale;
    m_widthSpinBox->setValue(preset.size.width());
    m_heightSpinBox->setValue(preset.size.height());
    updatePreview();
}

void ChartExportDialog::updatePreview()
{
    const ChartExportOptions currentOptions = exportOptions();
    const QSize pixelSize = currentOptions.size * currentOptions.scale;
    m_pixelSizeLabel->setText(tr("As a PNG: %1 × %2 pixels").arg(pixelSize.width()).arg(pixelSize.height()));
    const QSize previewSize = currentOptions.size.scaled(m_previewLabel->size(), Qt::KeepAspectRatio);
    QPixmap pixmap(previewSize * devicePixelRatio());
    pixmap.setDevicePixelRatio(devicePixelRatio());
    pixmap.fill(currentOptions.theme.surface);
    QPainter painter(&pixmap);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    const double scale = double(previewSize.width()) / currentOptions.size.width();
    painter.scale(scale, scale);
    paintCaptionedChart(painter, QRectF({}, currentOptions.size), m_spec, currentOptions.theme);
    painter.end();
    m_previewLabel->setPixmap(pixmap);
}

void ChartExportDialog::promptForPath()
{
    promptForSavePath(this, windowTitle(), m_baseName + u'.' + m_formatComboBox->currentData().toString(),
                      m_formatComboBox->currentText(), std::bind_front(&ChartExportDialog::saveAs, this));
}

void ChartExportDialog::saveAs(const QString& path)
{
    runExportAndAccept([&] { exportChart(m_spec, path, exportOptions()); });
}

void ChartExportDialog::runExportAndAccept(const std::function<void()>& exportFunction)
try {
    exportFunction();
    accept();
} catch (const Error& error) {
    m_errorLabel->setText(error.message());
}

} // namespace corehours
