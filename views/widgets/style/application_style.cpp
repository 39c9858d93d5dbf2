// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/style/application_style.h"

#include "views/render/resource_data.h"
#include "views/widgets/style/current_theme.h"
#include "views/widgets/style/icons.h"
#include "views/widgets/style/system_color_scheme.h"

#include <QApplication>
#include <QFileDialog>
#include <QHeaderView>
#include <QProxyStyle>
#include <QSettings>
#include <QTreeView>

namespace corehours {
namespace {

constexpr char colorSchemeSettingsKey[] = "window/colorScheme";

bool isStyleApplied = false;
bool isSystemDark = false;

/// Resizes the columns of `dialog`, because Qt's non-native file dialog computes their widths without cell padding.
void fitFileDialogColumns(QFileDialog& dialog)
{
    enum Column { Name, Size, Type, Modified };
    const auto* fileTree = dialog.findChild<QTreeView*>();
    if (!fileTree)
        return;
    QHeaderView* header = fileTree->header();
    header->setStretchLastSection(false);
    header->setSectionResizeMode(QHeaderView::ResizeToContents);
    header->setSectionResizeMode(Name, QHeaderView::Stretch);
    header->hideSection(Type);
}

/// Overrides the Fusion behavior that a style sheet cannot disable.
class FusionProxyStyle : public QProxyStyle {
public:
    FusionProxyStyle() : QProxyStyle(QStringLiteral("Fusion")) {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override
    {
        if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_EtchDisabledText)
            return 0;
        if (hint == SH_UnderlineShortcut)
            return widget && widget->inherits("QMenu");
        return QProxyStyle::styleHint(hint, option, widget, result);
    }

    using QProxyStyle::polish;
    void polish(QWidget* widget) override
    {
        QProxyStyle::polish(widget);
        if (qobject_cast<QFileDialog*>(widget))
            widget->installEventFilter(this);
    }

    /// Fits a file dialog's columns on QEvent::Show, because polish() runs before the dialog restores its column state.
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (auto* dialog = qobject_cast<QFileDialog*>(watched); dialog && event->type() == QEvent::Show)
            fitFileDialogColumns(*dialog);
        return false;
    }

    QIcon standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const override
    {
        return icon == SP_LineEditClearButton ? loadThemedIcon("close")
                                              : QProxyStyle::standardIcon(icon, option, widget);
    }
};

QPalette makeWidgetPalette(const Theme& theme)
{
    QPalette palette(theme.surface, theme.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.faintText);
    }
    palette.setColor(QPalette::Base, theme.surface);
    palette.setColor(QPalette::AlternateBase, theme.raised);
    palette.setColor(QPalette::ToolTipBase, theme.surface);
    palette.setColor(QPalette::PlaceholderText, theme.faintText);
    palette.setColor(QPalette::Highlight, theme.accent);
    palette.setColor(QPalette::HighlightedText, theme.onAccent);
    palette.setColor(QPalette::Link, theme.accent);
    palette.setColor(QPalette::LinkVisited, theme.accent);
    palette.setColor(QPalette::Mid, theme.border);
    return palette;
}

QString makeStyleSheet(const Theme& theme)
{
    const std::pair<const char*, QColor> colors[] = {
        {"@window", theme.window},
        {"@surface", theme.surface},
        {"@raised", theme.raised},
        {"@stripe", blendColors(theme.surface, theme.raised, 0.45)},
        {"@border", theme.border},
        {"@strongBorder", blendColors(theme.border, theme.faintText, 0.3)},
        {"@grid", theme.grid},
        {"@text", theme.text},
        {"@mutedText", theme.mutedText},
        {"@faintText", theme.faintText},
        {"@accent", theme.accent},
        {"@strongAccent", blendColors(theme.accent, theme.text, 0.2)},
        {"@onAccent", theme.onAccent},
        {"@softAccent", theme.softAccent},
        {"@softFocus", blendColors(theme.border, theme.accent, 0.5)},
        {"@focusedItem", blendColors(theme.softAccent, theme.accent, 0.15)},
        {"@warning", theme.warning},
        {"@softWarning", blendColors(theme.surface, theme.getSeriesColor(SeriesColor::Orange), 0.16)},
        {"@softGood", blendColors(theme.surface, theme.success, 0.12)},
        {"@softBad", blendColors(theme.surface, theme.error, 0.14)},
        {"@bad", theme.error},
    };
    QString styleSheet = QString::fromUtf8(readResourceData(QStringLiteral(":/style/application.qss")));
    for (const auto& [name, color] : colors)
        styleSheet.replace(QLatin1String(name), color.name());
    return styleSheet.replace(QLatin1String("@scheme"), QLatin1String(theme.isDark ? "dark" : "light"));
}

void updateApplicationTheme()
{
    const ColorScheme scheme = getColorScheme();
    const bool isDark = scheme == ColorScheme::System ? isSystemDark : scheme == ColorScheme::Dark;
    const Theme& theme = isDark ? Theme::dark() : Theme::light();
    if (isStyleApplied && &theme == &getCurrentTheme())
        return;
    setCurrentTheme(theme);
    QApplication::setPalette(makeWidgetPalette(theme));
    qApp->setStyleSheet(makeStyleSheet(theme));
}

} // namespace

void applyApplicationStyle()
{
    if (isStyleApplied)
        return;
    auto* systemColorScheme = new SystemColorScheme(qApp);
    isSystemDark = systemColorScheme->isDark();
    QObject::connect(systemColorScheme, &SystemColorScheme::changed, qApp, [](bool isDark) {
        isSystemDark = isDark;
        updateApplicationTheme();
    });
    QApplication::setStyle(new FusionProxyStyle);
    QApplication::setFont(makeThemeFont(13));
    QApplication::setWindowIcon(loadApplicationIcon());
    updateApplicationTheme();
    isStyleApplied = true;
}

ColorScheme getColorScheme()
{
    return ColorScheme(std::clamp(QSettings().value(colorSchemeSettingsKey).toInt(), 0, int(ColorScheme::Dark)));
}

void setColorScheme(ColorScheme scheme)
{
    QSettings().setValue(colorSchemeSettingsKey, int(scheme));
    updateApplicationTheme();
}

} // namespace corehours
