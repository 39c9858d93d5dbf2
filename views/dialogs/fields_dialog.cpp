// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/dialogs/fields_dialog.h"

#include "model/query/group_by.h"
#include "model/query/selection.h"
#include "model/query/value_format.h"
#include "model/sources/formats/sacct_text/column_mapping.h"
#include "model/sources/loader.h"
#include "model/support/errors.h"
#include "views/dialogs/field_combo_box.h"
#include "views/widgets/controls.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"
#include "views/widgets/result_view.h"
#include "views/widgets/style/grid_step.h"
#include "views/widgets/style/style_role.h"
#include "views/widgets/style/table_style.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QTableWidget>

namespace corehours {
namespace {

QString formatExampleCells(const TableSample& sample, qsizetype column)
{
    constexpr qsizetype maxExampleCount = 4;
    QStringList cells;
    for (const QStringList& row : sample.rows)
        cells += replaceControlCharacters(row[column].left(80));
    cells.removeAll(QString());
    cells.removeDuplicates();
    return cells.mid(0, maxExampleCount).join(QStringLiteral("  ·  "));
}

/// Returns the first runs of `engine`, with the columns that have values.
ResultTable makePreviewTable(const QueryEngine& engine)
{
    constexpr std::size_t maxRowCount = 20;
    QStringList keys = {"job_id",    "user",       "account",    "partition",   "state",   "start",     "elapsed",
                        "timelimit", "alloc_cpus", "alloc_gpus", "alloc_nodes", "req_mem", "total_cpu", "peak_mem"};
    keys.removeIf([&](const QString& key) { return !findMissingInputs(engine, getField(key)).isEmpty(); });
    const QueryContext context{engine, {}};
    std::vector<Row> rows = selectRuns(context);
    rows.resize(std::min(rows.size(), maxRowCount));
    return buildRunTable(context, rows, keys);
}

/// Returns the first note that skipped or changed a row, or an empty string.
QString describeFirstProblem(const SourceInfo& source)
{
    for (const ImportNote& note : source.notes) {
        if (note.severity != ImportNote::Severity::Notice && note.locations.value(0).startsWith("line "))
            return (note.severity == ImportNote::Severity::Skipped ? FieldsDialog::tr("Skipped at %1: %2.")
                                                                   : FieldsDialog::tr("At %1, %2."))
                .arg(note.locations.front(), note.reason);
    }
    return {};
}

} // namespace

FieldsDialog::FieldsDialog(const QString& sourceName, TableSample sample, QWidget* parent)
    : QDialog(parent), m_sample(std::move(sample)), m_formatEdit(new QLineEdit),
      m_previewTable(new ResultView(tr("Preview"))), m_statusLabel(makeParagraph({}, TextRole::Muted)),
      m_openButton(makePrimaryButton(tr("&Open")))
{
    const bool hasHeader = !m_sample.columnNames.isEmpty();
    setWindowTitle(tr("Match the columns"));
    m_formatEdit->setPlaceholderText(QStringLiteral("--format=JobID,User,Account,Start,End,AllocTRES"));
    m_formatEdit->setAccessibleName(tr("Fields"));
    m_formatEdit->setText(sacct::makeFieldList(m_sample, m_sample.guessedFields).join(','));
    m_formatEdit->setCursorPosition(0);
    m_previewTable->setSortingEnabled(false);
    m_previewTable->setFixedHeight(18 * gridStep);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_openButton, QDialogButtonBox::AcceptRole);

    auto* listRow = new QHBoxLayout;
    listRow->addWidget(
        makeLabel(hasHeader ? tr("For a command's --fields") : tr("Or paste the sacct command"), TextRole::Muted));
    listRow->addWidget(m_formatEdit, 1);
    auto* footerRow = new QHBoxLayout;
    footerRow->addWidget(m_statusLabel, 1);
    footerRow->addWidget(buttons);

    QVBoxLayout* column = makeColumnLayout(this, 2, 1);
    column->addWidget(makeLabel(tr("What does each column hold?"), TextRole::Title));
    column->addWidget(
        makeParagraph((hasHeader ? tr("The columns of %1 have names of their own. Check these guesses.")
                                 : tr("The columns of %1 have no names. Check and complete these guesses."))
                          .arg(sourceName),
                      TextRole::Muted));
    column->addWidget(makeColumnTable(), 1);
    column->addLayout(listRow);
    column->addSpacing(gridStep);
    column->addWidget(makeLabel(tr("Preview"), TextRole::Heading));
    column->addWidget(m_previewTable);
    column->addLayout(footerRow);

    connect(m_formatEdit, &QLineEdit::textChanged, this, &FieldsDialog::applyFieldList);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    applyFieldList();
    resize(116 * gridStep, 86 * gridStep);
}

QStringList FieldsDialog::fields() const
{
    static const QRegularExpression formatOptionPattern(QStringLiteral(
        R"((?:--format[=\s]|--fields[=\s]|(?:^|\s)-[a-zA-Z]*o|FORMAT=(?!%))\s*(?|"([^"]*)|'([^']*)|(\S+)))"));
    static const QRegularExpression separatorPattern(QStringLiteral(R"([,|\s"'\\]+)"));
    const QRegularExpressionMatch match = formatOptionPattern.match(m_formatEdit->text());
    return (match.hasMatch() ? match.captured(1) : m_formatEdit->text()).split(separatorPattern, Qt::SkipEmptyParts);
}

QTableWidget* FieldsDialog::makeColumnTable()
{
    auto* table = new QTableWidget(int(m_sample.guessedFields.size()), 3);
    table->setAccessibleName(tr("Columns"));
    table->setHorizontalHeaderLabels({tr("Column"), tr("Its first values"), tr("Read as")});
    applyTableStyle(*table);
    table->setSelectionMode(QAbstractItemView::NoSelection);
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setFocusPolicy(Qt::NoFocus);
    table->setTabKeyNavigation(false);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table->horizontalHeader()->setSectionResizeMode(1, QHeaderView::Stretch);
    table->setColumnWidth(0, 24 * gridStep);
    table->setColumnWidth(2, 34 * gridStep);
    for (int index = 0; index < table->rowCount(); ++index) {
        const QString name = replaceControlCharacters(m_sample.columnNames.value(index));
        const QString label = name.isEmpty() ? tr("Column %1").arg(index + 1) : name;
        auto* comboBox = new FieldComboBox;
        comboBox->setAccessibleName(label);
        m_comboBoxes += comboBox;
        table->setItem(index, 0, new QTableWidgetItem(label));
        table->setItem(index, 1, new QTableWidgetItem(formatExampleCells(m_sample, index)));
        table->setCellWidget(index, 2, comboBox);
        connect(comboBox, &QComboBox::activated, this, [this, comboBox] { applyChoice(*comboBox); });
    }
    return table;
}

/// Rewrites the field list. A field moves to `changedComboBox` from any other column that had it.
void FieldsDialog::applyChoice(const FieldComboBox& changedComboBox)
{
    const sacct::FieldId changedId = sacct::parseColumnField(changedComboBox.field()).id();
    QStringList fieldByColumn;
    for (const FieldComboBox* comboBox : std::as_const(m_comboBoxes)) {
        const bool isReplaced = comboBox != &changedComboBox && changedId != sacct::FieldId::Unused &&
                                sacct::parseColumnField(comboBox->field()).id() == changedId;
        fieldByColumn += isReplaced ? QString(ignoredField) : comboBox->field();
    }
    m_formatEdit->setText(sacct::makeFieldList(m_sample, fieldByColumn).join(','));
    m_formatEdit->setCursorPosition(0);
}

void FieldsDialog::applyFieldList()
{
    m_previewTable->setTable({}, QTimeZone::utc());
    m_openButton->setEnabled(false);
    try {
        const QStringList fieldByColumn = sacct::listFieldByColumn(m_sample, fields());
        for (qsizetype column = 0; column < m_comboBoxes.size(); ++column)
            m_comboBoxes[column]->setField(fieldByColumn[column]);
        if (fields().isEmpty() || fieldByColumn.count(ignoredField) == fieldByColumn.size())
            return setStatus(tr("Choose what at least one column holds."), false);
        // The rest of the file can resolve what fails in the sample, such as the order of day and month.
        m_openButton->setEnabled(true);
        updatePreview();
    } catch (const Error& error) {
        QString message = error.message().remove(QString(pastedSourceName) + ": ");
        setStatus(message.replace(0, 1, message.left(1).toUpper()), true);
    }
}

/// Loads the sample as the file will be loaded. Throws Error if that fails.
void FieldsDialog::updatePreview()
{
    const QueryEngine engine(
        loadDataset({{.kind = Source::Kind::Pasted, .content = m_sample.text, .fields = fields()}}));
    m_previewTable->setTable(makePreviewTable(engine), engine.data().zone);

    const ResultTable totals = groupBy({engine, {}}, {{}, {"jobs", "cpu_hours"}});
    if (const QString problem = describeFirstProblem(engine.data().sources.front()); !problem.isEmpty())
        setStatus(problem, true);
    else if (totals.rowCount() == 0 || !isKnown(totals["cpu_hours"].numbers.front()))
        setStatus(tr("For CPU hours, choose the columns with the CPUs and the run time."), false);
    else
        setStatus(tr("The first lines hold %1 with %2 CPU hours.")
                      .arg(formatCountWithNoun(totals["jobs"].numbers.front(), "job"),
                           formatValue(totals["cpu_hours"].numbers.front(), Unit::Hours, FormatStyle::Table)),
                  false);
}

void FieldsDialog::setStatus(const QString& text, bool isProblem)
{
    m_statusLabel->setText(text);
    setStyleRole(*m_statusLabel, isProblem ? "problem" : "muted");
}

} // namespace corehours
