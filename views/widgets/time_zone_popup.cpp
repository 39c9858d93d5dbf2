// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/widgets/time_zone_popup.h"

#include "views/widgets/choice_popup.h"

#include <QSet>

namespace corehours {
namespace {

std::vector<Choice> makeTimeZoneChoices(const QTimeZone& current)
{
    std::vector<Choice> choices;
    QSet<QByteArray> addedIds;
    const auto addChoice = [&](const QByteArray& id, const QString& detail) {
        if (!addedIds.contains(id))
            choices.push_back({id, QString(id).replace(u'_', u' '), detail});
        addedIds.insert(id);
    };
    addChoice(current.id(), ChoicePopup::tr("current"));
    addChoice(QTimeZone::systemTimeZoneId(), ChoicePopup::tr("this computer"));
    addChoice("UTC", {});
    for (const QByteArray& id : QTimeZone::availableTimeZoneIds())
        addChoice(id, {});
    return choices;
}

} // namespace

QString formatShortZoneName(const QTimeZone& zone)
{
    return QString(zone.id()).section(u'/', -1).replace(u'_', u' ');
}

void showTimeZonePopup(QWidget* anchor, const QTimeZone& current,
                       const std::function<void(const QTimeZone&)>& onSelected)
{
    auto* popup = new ChoicePopup(anchor, ChoicePopup::tr("Search time zones"));
    popup->model().setChoices(makeTimeZoneChoices(current));
    QObject::connect(popup, &ChoicePopup::rowActivated, anchor, [popup, onSelected](int row) {
        const QTimeZone zone(popup->model().choiceAt(row).value.toUtf8());
        popup->close();
        if (zone.isValid())
            onSelected(zone);
    });
    popup->showAtAnchor();
}

} // namespace corehours
