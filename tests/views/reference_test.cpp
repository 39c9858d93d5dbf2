// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/charts/chart_catalogue.h"
#include "model/presentation/tables/run_table_source.h"
#include "model/support/save_file.h"
#include "tests/support/suite.h"

#include <QFile>
#include <QTest>

namespace corehours::test {

/// docs/reference.md is generated from the field and chart catalogues. With COREHOURS_UPDATE_DOCS set, this test
/// rewrites it.
class ReferenceTest : public QObject {
    Q_OBJECT

    static QString formatTableRow(QStringList cells)
    {
        return "| " + cells.replaceInStrings("|", "\\|").replaceInStrings("\n", " ").join(" | ") + " |\n";
    }

    static QString formatSectionHeader(const QString& title, const QString& introduction, const QStringList& columns)
    {
        return "\n## " + title + "\n\n" + introduction + "\n\n" + formatTableRow(columns) +
               formatTableRow(QStringList(columns.size(), "---"));
    }

    static QString formatInlineCode(const QString& text) { return '`' + text + '`'; }

    static QString getUnitName(Unit unit)
    {
        static const std::map<Unit, QString> names = {
            {Unit::Text, "text"},      {Unit::Identifier, "number"}, {Unit::Count, "count"},
            {Unit::Hours, "hours"},    {Unit::Seconds, "seconds"},   {Unit::Bytes, "bytes"},
            {Unit::Ratio, "fraction"}, {Unit::Factor, "factor"},     {Unit::Time, "time"},
            {Unit::Money, "money"},    {Unit::KilowattHours, "kWh"}, {Unit::Watts, "W"},
            {Unit::Kilograms, "kg"}};
        return names.at(unit);
    }

    static QString formatFieldSection(const QString& title, const QString& introduction,
                                      const std::vector<Field>& fields,
                                      const std::function<bool(const Field&)>& isIncluded)
    {
        QString text = formatSectionHeader(title, introduction, {"Key", "Title", "Unit", "Definition", "Needs"});
        for (const Field& field : fields) {
            if (!isIncluded(field))
                continue;
            QStringList requiredInputs;
            for (const Input input : field.requiredInputs)
                requiredInputs << getInputName(input);
            requiredInputs.removeDuplicates();
            const bool isAlsoColumn = field.isColumn() && (field.isDimension() || field.isMeasure());
            text += formatTableRow({formatInlineCode(field.key) + (isAlsoColumn ? " •" : ""), field.title,
                                    getUnitName(field.unit), field.definition, requiredInputs.join("; ")});
        }
        return text;
    }

    static QString formatChartSection()
    {
        QString text =
            formatSectionHeader("Charts", "For `corehours chart --chart`. An option's first value is its default.",
                                {"Id", "Title", "Definition", "Options"});
        for (const ChartDefinition& chart : getChartDefinitions()) {
            QStringList options;
            for (const ChartOption& option : chart.options) {
                QStringList values;
                for (const ChartOption::Choice& choice : option.choices)
                    values << choice.value;
                options << formatInlineCode(option.key) + ": " + values.join(", ");
            }
            text += formatTableRow({formatInlineCode(chart.id), chart.title, chart.description, options.join("; ")});
        }
        return text;
    }

    static QString generateReference()
    {
        const auto isOnlyColumn = [](const Field& field) { return !field.isDimension() && !field.isMeasure(); };
        return "# Reference: keys and charts\n\n"
               "Every key of the [command line](command-line.md), and every chart. The window uses the same "
               "definitions.\n"
               "A key marked • is also a job column. Units are those of CSV and JSON.\n" +
               formatFieldSection("Dimensions", "For `table --by` and `--where`.", getAllFields(),
                                  &Field::isDimension) +
               formatFieldSection("Measures", "For `table --measures`.", getAllFields(), &Field::isMeasure) +
               formatFieldSection(
                   "Job columns",
                   "For `jobs --columns` and `--where`. They describe the whole run, whatever the range.",
                   getAllFields(), isOnlyColumn) +
               formatFieldSection("Job columns cut to the view",
                                  "For `jobs --columns`. The Jobs page adds them under a filter on nodes.",
                                  getScopedColumns(), isOnlyColumn) +
               formatChartSection() +
               "\n## Updating this page\n\n"
               "It is generated from the field and chart catalogues, and a test fails when it is out of date. To write "
               "it again:\n\n"
               "    COREHOURS_UPDATE_DOCS=1 build/release/views_tests reference\n";
    }

private slots:
    void isUpToDate()
    {
        QFile file(getTestDataPath("../../docs/reference.md"));
        if (qEnvironmentVariableIsSet("COREHOURS_UPDATE_DOCS"))
            saveFile(file.fileName(), [](QIODevice& device) { device.write(generateReference().toUtf8()); });
        QVERIFY(file.open(QIODevice::ReadOnly | QIODevice::Text));
        QVERIFY2(QString::fromUtf8(file.readAll()) == generateReference(),
                 "docs/reference.md is out of date: run this test with COREHOURS_UPDATE_DOCS=1");
    }
};

COREHOURS_TEST(ReferenceTest)

} // namespace corehours::test

#include "reference_test.moc"
