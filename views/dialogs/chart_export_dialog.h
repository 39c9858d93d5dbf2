// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/render/export/chart_export.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QSpinBox;

namespace corehours {

/// Saves or copies a chart in a preset or any other size, with a preview.
class ChartExportDialog : public QDialog {
    Q_OBJECT

public:
    /// `baseName` is the suggested file name, without a suffix.
    ChartExportDialog(QString baseName, ChartSpec spec, QWidget* parent = nullptr);

    /// Exports the chart to `path` and closes the dialog, or shows the error message.
    void saveAs(const QString& path);

private:
    QLayout* makeForm();
    QWidget* makeButtons();
    ChartExportOptions exportOptions() const;
    void applyPreset();
    void updatePreview();
    void promptForPath();
    void runExportAndAccept(const std::function<void()>& exportFunction);

    QString m_baseName;
    ChartSpec m_spec;
    double m_scale = 1;
    QComboBox* m_presetComboBox;
    QSpinBox* m_widthSpinBox;
    QSpinBox* m_heightSpinBox;
    QComboBox* m_formatComboBox;
    QComboBox* m_themeComboBox;
    QLabel* m_previewLabel;
    QLabel* m_pixelSizeLabel;
    QLabel* m_errorLabel;
};

} // namespace corehours
