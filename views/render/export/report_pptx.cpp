// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/report/report.h"
#include "views/render/export/chart_export.h"
#include "views/render/export/office_package.h"
#include "views/render/export/report_export.h"
#include "views/render/export/xml_text.h"

// A slide is 1280 × 720 pixels. Titles and summaries are placeholders, so they follow a theme that is applied later.
namespace corehours {
namespace {

constexpr QRect slideTitleBox(64, 28, 1152, 60);
constexpr QRect slideSummaryBox(64, 86, 1152, 62);
constexpr QRect slideChartBox(36, 140, 1208, 570);
constexpr int emuPerPixel = 9525;

QString makePresentationPartXml(const QString& element, const QString& content, const QString& attributes = {})
{
    return QString(R"(<p:%1 xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" )"
                   R"(xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" )"
                   R"(xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" %2>%3</p:%1>)")
        .arg(element, attributes, content);
}

QString makeShapeTreeXml(const QString& shapes, const QString& attributes = {}, const QString& background = {})
{
    return QString(R"(<p:cSld %1>%2<p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/>)"
                   R"(</p:nvGrpSpPr><p:grpSpPr/>%3</p:spTree></p:cSld>)")
        .arg(attributes, background, shapes);
}

QString makeShapeGeometryXml(const QRect& box)
{
    return QString(R"(<a:xfrm><a:off x="%1" y="%2"/><a:ext cx="%3" cy="%4"/></a:xfrm>)"
                   R"(<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>)")
        .arg(box.x() * emuPerPixel)
        .arg(box.y() * emuPerPixel)
        .arg(box.width() * emuPerPixel)
        .arg(box.height() * emuPerPixel);
}

QString makeThemeFillXml(const char* color)
{
    return QString(R"(<a:solidFill><a:schemeClr val="%1"/></a:solidFill>)").arg(color);
}

/// A null `box` inherits the position from the slide layout; a `pointSize` of 0 inherits the font size.
QString makePlaceholderXml(const QString& type, const QStringList& paragraphs, const QRect& box = {}, int pointSize = 0)
{
    const bool isTitle = type == u"title" || type == u"ctrTitle";
    QString text;
    for (const QString& paragraph : paragraphs)
        text += R"(<a:p><a:r><a:rPr lang="en-US"/><a:t>)" + escapeXmlText(paragraph) + "</a:t></a:r></a:p>";
    const QString body = box.isNull() ? "<a:bodyPr><a:normAutofit/></a:bodyPr>"
                                      : QString(R"(<a:bodyPr lIns="0" tIns="0" rIns="0" bIns="0" anchor="%1">)"
                                                R"(<a:normAutofit/></a:bodyPr>)")
                                            .arg(isTitle ? "ctr" : "t");
    const QString style =
        pointSize ? QString(R"(<a:lvl1pPr><a:defRPr sz="%1"/></a:lvl1pPr>)").arg(pointSize * 100) : "";
    return QString(R"(<p:sp><p:nvSpPr><p:cNvPr %1/><p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr>)"
                   R"(<p:nvPr><p:ph type="%2"%3/></p:nvPr></p:nvSpPr><p:spPr>%4</p:spPr>)"
                   R"(<p:txBody>%5<a:lstStyle>%6</a:lstStyle>%7</p:txBody></p:sp>)")
        .arg(isTitle ? R"(id="2" name="Title")" : R"(id="3" name="Text")", type, isTitle ? "" : R"( idx="1")",
             box.isNull() ? "" : makeShapeGeometryXml(box), body, style, text.isEmpty() ? "<a:p/>" : text);
}

/// Refers to the SVG as `rId3`, and to the PNG as `rId2` for programs that cannot render SVG.
QString makeChartPictureXml(const QString& description)
{
    return QString(R"(<p:pic><p:nvPicPr><p:cNvPr id="4" name="Chart" descr="%1"/><p:cNvPicPr>)"
                   R"(<a:picLocks noChangeAspect="1"/></p:cNvPicPr><p:nvPr/></p:nvPicPr><p:blipFill>)"
                   R"(<a:blip r:embed="rId2"><a:extLst><a:ext uri="{96DAC541-7B7A-43D3-8B79-37D633B846F1}">)"
                   R"(<asvg:svgBlip xmlns:asvg="http://schemas.microsoft.com/office/drawing/2016/SVG/main" )"
                   R"(r:embed="rId3"/></a:ext></a:extLst></a:blip><a:stretch><a:fillRect/></a:stretch></p:blipFill>)"
                   R"(<p:spPr>%2</p:spPr></p:pic>)")
        .arg(escapeXmlText(description), makeShapeGeometryXml(slideChartBox));
}

QString makePptxThemeXml(const Theme& theme)
{
    const std::pair<const char*, QColor> colors[] = {
        {"dk1", theme.text},           {"lt1", theme.surface},        {"dk2", theme.mutedText},
        {"lt2", theme.window},         {"accent1", theme.palette[0]}, {"accent2", theme.palette[1]},
        {"accent3", theme.palette[2]}, {"accent4", theme.palette[3]}, {"accent5", theme.palette[4]},
        {"accent6", theme.palette[5]}, {"hlink", theme.accent},       {"folHlink", theme.accent}};
    QString scheme;
    for (const auto& [name, color] : colors)
        scheme += QString(R"(<a:%1><a:srgbClr val="%2"/></a:%1>)").arg(name, color.name().mid(1).toUpper());
    // The schema requires three of each style.
    const QString fill = makeThemeFillXml("phClr");
    return QString(R"(<a:theme xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" name="Corehours">)"
                   R"(<a:themeElements><a:clrScheme name="Corehours">%1</a:clrScheme><a:fontScheme name="Corehours">)"
                   R"(<a:majorFont>%2</a:majorFont><a:minorFont>%2</a:minorFont></a:fontScheme>)"
                   R"(<a:fmtScheme name="Corehours"><a:fillStyleLst>%3</a:fillStyleLst><a:lnStyleLst>%4</a:lnStyleLst>)"
                   R"(<a:effectStyleLst>%5</a:effectStyleLst><a:bgFillStyleLst>%3</a:bgFillStyleLst></a:fmtScheme>)"
                   R"(</a:themeElements></a:theme>)")
        .arg(scheme, R"(<a:latin typeface="Arial"/><a:ea typeface=""/><a:cs typeface=""/>)", fill.repeated(3),
             QString(R"(<a:ln w="9525">%1</a:ln>)").arg(fill).repeated(3),
             QString("<a:effectStyle><a:effectLst/></a:effectStyle>").repeated(3));
}

void addMasterAndLayouts(OfficePackage& package)
{
    const auto makeTextStyleXml = [](int pointSize, bool isBold, const char* font) {
        return QString(R"(<a:lvl1pPr marL="0" indent="0" algn="l"><a:spcBef><a:spcPts val="600"/></a:spcBef>)"
                       R"(<a:buNone/><a:defRPr sz="%1" b="%2">%3)"
                       R"(<a:latin typeface="+%4-lt"/></a:defRPr></a:lvl1pPr>)")
            .arg(QString::number(pointSize * 100), isBold ? "1" : "0", makeThemeFillXml("tx1"), font);
    };
    const QString chartPlaceholders = makePlaceholderXml("title", {"Title"}, slideTitleBox) +
                                      makePlaceholderXml("body", {"Summary"}, slideSummaryBox);
    const QString master =
        makeShapeTreeXml(chartPlaceholders, {},
                         "<p:bg><p:bgPr>" + makeThemeFillXml("bg1") + "<a:effectLst/></p:bgPr></p:bg>") +
        R"(<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" accent1="accent1" accent2="accent2" accent3="accent3" )"
        R"(accent4="accent4" accent5="accent5" accent6="accent6" hlink="hlink" folHlink="folHlink"/>)"
        R"(<p:sldLayoutIdLst><p:sldLayoutId id="2147483649" r:id="rId1"/><p:sldLayoutId id="2147483650" r:id="rId2"/>)"
        R"(</p:sldLayoutIdLst><p:txStyles><p:titleStyle>)" +
        makeTextStyleXml(30, true, "mj") + "</p:titleStyle><p:bodyStyle>" + makeTextStyleXml(18, false, "mn") +
        "</p:bodyStyle><p:otherStyle/></p:txStyles>";
    package.addXml("ppt/slideMasters/slideMaster1.xml", "presentationml.slideMaster",
                   makePresentationPartXml("sldMaster", master),
                   {{"slideLayout", "../slideLayouts/slideLayout1.xml"},
                    {"slideLayout", "../slideLayouts/slideLayout2.xml"},
                    {"theme", "../theme/theme1.xml"}});
    package.addXml("ppt/theme/theme1.xml", "theme", makePptxThemeXml(Theme::light()));

    const QString accentBar =
        R"(<p:sp><p:nvSpPr><p:cNvPr id="4" name="Bar"/><p:cNvSpPr/><p:nvPr/></p:nvSpPr><p:spPr>)" +
        makeShapeGeometryXml({96, 220, 12, 250}) + makeThemeFillXml("accent1") +
        "<a:ln><a:noFill/></a:ln></p:spPr></p:sp>";
    const QString titleSlideShapes = makePlaceholderXml("ctrTitle", {"Title"}, {140, 210, 1044, 110}, 48) +
                                     makePlaceholderXml("subTitle", {"Scope"}, {140, 335, 1044, 260}, 24) + accentBar;
    const std::vector<OfficePackage::Relationship> masterRelationships = {
        {"slideMaster", "../slideMasters/slideMaster1.xml"}};
    package.addXml(
        "ppt/slideLayouts/slideLayout1.xml", "presentationml.slideLayout",
        makePresentationPartXml("sldLayout", makeShapeTreeXml(titleSlideShapes, R"(name="Title")"), R"(type="title")"),
        masterRelationships);
    package.addXml("ppt/slideLayouts/slideLayout2.xml", "presentationml.slideLayout",
                   makePresentationPartXml("sldLayout", makeShapeTreeXml(chartPlaceholders, R"(name="Chart")")),
                   masterRelationships);
}

void addSlide(OfficePackage& package, int slideNumber, const QString& shapes,
              const std::vector<OfficePackage::Relationship>& relationships)
{
    package.addXml(QString("ppt/slides/slide%1.xml").arg(slideNumber), "presentationml.slide",
                   makePresentationPartXml("sld", makeShapeTreeXml(shapes)), relationships);
}

void addChartSlide(OfficePackage& package, int slideNumber, const ChartSpec& spec)
{
    const ChartExportOptions exportOptions{slideChartBox.size(), 1.5};
    const ChartCaptionOptions caption{.hasTitle = false, .hasSummary = false, .textSize = 20};
    const QString imageBasePath = QString("media/chart%1").arg(slideNumber);
    package.addImage("ppt/" + imageBasePath + ".png", renderChartPng(spec, exportOptions, caption));
    package.addImage("ppt/" + imageBasePath + ".svg", renderChartSvg(spec, exportOptions, caption));
    const QString summaryShape = spec.summary.isEmpty() ? QString() : makePlaceholderXml("body", {spec.summary});
    addSlide(package, slideNumber,
             makeChartPictureXml(spec.title + ". " + spec.summary) + makePlaceholderXml("title", {spec.title}) +
                 summaryShape,
             {{"slideLayout", "../slideLayouts/slideLayout2.xml"},
              {"image", "../" + imageBasePath + ".png"},
              {"image", "../" + imageBasePath + ".svg"}});
}

void addPresentation(OfficePackage& package, int slideCount)
{
    constexpr int minSlideId = 256;
    std::vector<OfficePackage::Relationship> relationships = {{"slideMaster", "slideMasters/slideMaster1.xml"},
                                                              {"theme", "theme/theme1.xml"},
                                                              {"presProps", "presProps.xml"}};
    QString slides;
    for (int slideNumber = 1; slideNumber <= slideCount; ++slideNumber) {
        relationships.push_back({"slide", QString("slides/slide%1.xml").arg(slideNumber)});
        slides += QString(R"(<p:sldId id="%1" r:id="rId%2"/>)").arg(minSlideId + slideNumber).arg(relationships.size());
    }
    const QString content =
        R"(<p:sldMasterIdLst><p:sldMasterId id="2147483648" r:id="rId1"/></p:sldMasterIdLst>)"
        "<p:sldIdLst>" +
        slides + R"(</p:sldIdLst><p:sldSz cx="12192000" cy="6858000"/><p:notesSz cx="6858000" cy="9144000"/>)";
    package.addXml("ppt/presentation.xml", "presentationml.presentation.main",
                   makePresentationPartXml("presentation", content), relationships);
    package.addXml("ppt/presProps.xml", "presentationml.presProps", makePresentationPartXml("presentationPr", {}));
}

} // namespace

QByteArray renderReportPptx(const Report& report)
{
    OfficePackage package("ppt/presentation.xml");
    addPresentation(package, int(report.charts.size()) + 1);
    addMasterAndLayouts(package);
    int slideNumber = 1;
    addSlide(package, slideNumber,
             makePlaceholderXml("ctrTitle", {report.title}) + makePlaceholderXml("subTitle", report.contextLabels),
             {{"slideLayout", "../slideLayouts/slideLayout1.xml"}});
    for (const ChartSpec& chart : report.charts)
        addChartSlide(package, ++slideNumber, chart);
    return package.toZipArchive();
}

} // namespace corehours
