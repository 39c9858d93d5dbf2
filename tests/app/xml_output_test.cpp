// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/datasets.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/workspaces.h"

#include <QTemporaryDir>
#include <QTest>
#include <QXmlStreamReader>

namespace corehours::test {

class XmlOutputTest : public QObject {
    Q_OBJECT

    /// Returns the text of the elements named `element`, or the parser's error.
    static QStringList readElementTexts(const QByteArray& xml, const QString& element)
    {
        QStringList texts;
        QXmlStreamReader reader(xml);
        while (!reader.atEnd()) {
            if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == element)
                texts << reader.readElementText();
        }
        return reader.hasError() ? QStringList{"error: " + reader.errorString()} : texts;
    }

    QByteArray exportFile(const QString& command, const QString& suffix, const QByteArray& input) const
    {
        const QString path = m_directory.filePath("output." + suffix);
        const ProgramResult result = runProgram(command.split(' ') << "-o" << path, {.standardInput = input});
        return result.exitCode == 0 ? readFileContent(path) : QByteArray();
    }

    QStringList exportJobNames(const QByteArray& input) const
    {
        const QByteArray workbook = exportFile("jobs - --columns job_name", "xlsx", input);
        return readElementTexts(extractZipFiles(workbook).value("xl/worksheets/sheet1.xml"), "t").mid(1);
    }

    static inline const QByteArray chartInput =
        "JobID|User|Account|State|Start|End|AllocCPUS\n"
        "1|x\xef\xbf\xbf\x01<y|x\xef\xbf\xbe\x02&y|FAILED|2026-01-01T00:00:00|2026-01-03T00:00:00|1\n";
    QTemporaryDir m_directory;

private slots:
    void keepsWorkbookRowsAfterNoncharacter()
    {
        QCOMPARE(exportJobNames(readTestData("faults/noncharacter-name.txt")),
                 QStringList({"fine", "x_xFFFF_y", "after"}));
    }

    /// ECMA-376 Part 1, 22.9.2.19 (ST_Xstring) defines the escapes.
    void encodesWorkbookStringsReversibly()
    {
        QCOMPARE(exportJobNames("JobID|State|JobName\n1|FAILED|a\x01z\n2|FAILED|a_x0041_\n3|FAILED|_x0041\x01\n"
                                "4|FAILED|run_x1000\n5|FAILED|<r>&</r>\n"),
                 QStringList({"a_x0001_z", "a_x005F_x0041_", "_x005F_x0041_x0001_", "run_x1000", "<r>&</r>"}));
    }

    void writesValidSvg()
    {
        const QByteArray svg = exportFile("chart - --chart usage-over-time --color-by user", "svg", chartInput);
        QVERIFY(readElementTexts(svg, "text").join('\n').contains("x  <y"));
    }

    void writesValidPresentation()
    {
        const QString title = QString("a") + QChar(0xffff) + "\x01<z";
        const auto files =
            extractZipFiles(exportFile("report - --chart top-accounts --title " + title, "pptx", chartInput));
        QVERIFY(readElementTexts(files.value("ppt/slides/slide1.xml"), "t").contains("a  <z"));
        bool hasAccountName = false;
        for (const auto& [name, content] : files.asKeyValueRange()) {
            if (!name.endsWith(".png"))
                QCOMPARE(readElementTexts(content, "none"), QStringList());
            hasAccountName |= name.endsWith(".svg") && (content.contains("&amp;y") || content.contains("&lt;y"));
        }
        QVERIFY(hasAccountName);
    }
};

COREHOURS_TEST(XmlOutputTest)

} // namespace corehours::test

#include "xml_output_test.moc"
