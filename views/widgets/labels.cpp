// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/labels.h"

#include "views/widgets/paragraph.h"

#include <QLabel>

namespace corehours {
namespace {

QLabel* initializeLabel(QLabel* label, const QString& text, TextRole role)
{
    static constexpr const char* roleNames[] = {"body",   "muted",   "caption", "heading", "title",
                                                "caveat", "problem", "section", "display"};
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", roleNames[int(role)]);
    return label;
}

} // namespace

QLabel* makeLabel(const QString& text, TextRole role, QWidget* parent)
{
    return initializeLabel(new QLabel(parent), text, role);
}

QLabel* makeParagraph(const QString& text, TextRole role, QWidget* parent)
{
    return initializeLabel(new Paragraph(parent), text, role);
}

} // namespace corehours
