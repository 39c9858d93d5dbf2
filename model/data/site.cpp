// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/data/site.h"

#include "model/data/node_json.h"
#include "model/support/json_fields.h"

namespace corehours {

void visitJsonFields(auto visit, Rate& rate)
{
    visit("partition", rate.partition);
    visit("gpuType", rate.gpuType);
    visit("cpu", rate.cpu);
    visit("gpu", rate.gpu);
    visit("gibibyte", rate.gibibyte);
    visit("billing", rate.billing);
}

void visitJsonFields(auto visit, EnergyConstants& energy)
{
    visit("pue", energy.pue);
    visit("wattsPerCore", energy.wattsPerCore);
    visit("wattsPerGpu", energy.wattsPerGpu);
    visit("wattsPerGibibyte", energy.wattsPerGibibyte);
    visit("gramsCo2PerKwh", energy.gramsCo2PerKwh);
}

void visitJsonFields(auto visit, ApplicationRule& rule)
{
    visit("subject", rule.subject);
    visit("pattern", rule.pattern);
    visit("application", rule.application);
}

void visitJsonFields(auto visit, Site& site)
{
    visit("nodes", site.nodes);
    visit("rates", site.rates);
    visit("currency", site.currency);
    visit("energy", site.energy);
    visit("applicationRules", site.applicationRules);
    visit("holdsEveryonesJobs", site.includesAllUsers);
}

QJsonObject Site::toJson() const
{
    QJsonObject json = toJsonValue(*this).toObject();
    QJsonObject thresholdsJson;
    for (const auto& [key, value] : thresholds)
        thresholdsJson[key] = value;
    json["thresholds"] = thresholdsJson;
    return json;
}

Site Site::fromJson(const QJsonObject& json)
{
    Site site;
    readJsonValue(json, site);
    const QJsonObject thresholdsJson = json["thresholds"].toObject();
    for (auto it = thresholdsJson.begin(); it != thresholdsJson.end(); ++it)
        site.thresholds[it.key()] = it->toDouble();
    return site;
}

} // namespace corehours
