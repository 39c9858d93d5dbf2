// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/style/icons.h"

#include "views/render/resource_data.h"
#include "views/widgets/style/current_theme.h"

#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace corehours {
namespace {

QPixmap renderSvgToPixmap(const QByteArray& svg, const QSize& size)
{
    QPixmap pixmap(size);
    pixmap.fill(Qt::transparent);
    QSvgRenderer renderer(svg);
    renderer.setAspectRatioMode(Qt::KeepAspectRatio);
    QPainter painter(&pixmap);
    renderer.render(&painter, pixmap.rect());
    return pixmap;
}

class ThemedIconEngine : public QIconEngine {
public:
    ThemedIconEngine(QString path, QColor Theme::* color) : m_path(std::move(path)), m_color(color) {}

    QIconEngine* clone() const override { return new ThemedIconEngine(m_path, m_color); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State) override
    {
        const Theme& theme = getCurrentTheme();
        const QColor color = mode == QIcon::Disabled   ? blendColors(theme.faintText, theme.surface, 0.4)
                             : mode == QIcon::Selected ? theme.accent
                                                       : theme.*m_color;
        const QString cacheKey = QString("%1 %2 %3 %4").arg(m_path, color.name()).arg(size.width()).arg(size.height());
        QPixmap pixmap;
        if (!size.isEmpty() && !QPixmapCache::find(cacheKey, &pixmap)) {
            pixmap = renderSvgToPixmap(readResourceData(m_path).replace("currentColor", color.name().toLatin1()), size);
            QPixmapCache::insert(cacheKey, pixmap);
        }
        return pixmap;
    }

private:
    QString m_path;
    QColor Theme::* m_color;
};

} // namespace

QIcon loadThemedIcon(const QString& name, QColor Theme::* color)
{
    return QIcon(new ThemedIconEngine(QStringLiteral(":/icons/%1.svg").arg(name), color));
}

QIcon loadApplicationIcon()
{
    return QIcon(QStringLiteral(":/icons/corehours.svg"));
}

} // namespace corehours
