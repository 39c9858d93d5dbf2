// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/dialogs/chart_data_dialog.h"

#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/result_view.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/table_actions.h"
#include "views/widgets/transient_dialog.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>

namespace corehours {
namespace {

/// Returns the caveats of `spec`, with the hatching caveat replaced by a list of the incomplete periods, since a table
/// has no hatching.
QStringList getTableCaveats(const ChartSpec& spec)
{
    constexpr qsizetype maxListedPeriodCount = 6;
    const QStringList names = spec.data.columns.empty() ? QStringList() : spec.data.columns.front().texts;
    const bool hasRowPerPeriod = names.size() == std::ssize(spec.categories);
    QStringList incompletePeriods;
    for (qsizetype i = 0; i < std::ssize(spec.categories); ++i) {
        if (const ChartCategory& category = spec.categories[std::size_t(i)]; category.isIncomplete)
            incompletePeriods << (hasRowPerPeriod ? names[i] : category.name);
    }
    if (incompletePeriods.size() > maxListedPeriodCount)
        incompletePeriods = incompletePeriods.first(maxListedPeriodCount - 1)
                            << QDialog::tr("and %1 more").arg(incompletePeriods.size() - maxListedPeriodCount + 1);
    QStringList caveats;
    for (const ChartCaveat& caveat : spec.caveats) {
        caveats << (caveat.kind == ChartCaveat::Kind::HatchedPeriods
                        ? QDialog::tr("Incomplete: %1").arg(incompletePeriods.join(", "))
                        : caveat.text);
    }
    return caveats;
}

} // namespace

void showChartDataDialog(QWidget* parent, const QString& fileName, const ChartSpec& spec, const QTimeZone& zone)
{
    auto* dialog = new QDialog(parent);
    dialog->setWindowTitle(spec.title);

    auto* table = new ResultView(spec.title);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    const auto getTableSource = [table, zone] { return TableSource::fromTable(table->resultModel().table(), zone); };
    QObject::connect(buttons->addButton(QDialog::tr("C&opy"), QDialogButtonBox::ActionRole), &QPushButton::clicked,
                     dialog, [dialog, getTableSource] { copyTable(dialog, getTableSource()); });
    QObject::connect(buttons->addButton(QDialog::tr("&Export…"), QDialogButtonBox::ActionRole), &QPushButton::clicked,
                     dialog, [dialog, getTableSource, fileName] { exportTable(dialog, getTableSource(), fileName); });
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);

    QStringList caption = QStringList(spec.subtitle) + spec.contextLabels + getTableCaveats(spec);
    caption.removeAll(QString());
    QVBoxLayout* column = makeColumnLayout(dialog, 2, 1);
    column->addWidget(makeParagraph(spec.title, TextRole::Title));
    column->addWidget(makeParagraph(caption.join(QStringLiteral("  ·  ")), TextRole::Caption));
    column->addWidget(table, 1);
    column->addWidget(buttons);
    table->setTable(spec.data, zone);
    dialog->resize(std::clamp(table->horizontalHeader()->length() + 7 * gridStep, 64 * gridStep, 140 * gridStep),
                   68 * gridStep);
    openTransientDialog(dialog);
}

} // namespace corehours
