// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/site_edits.h"

#include <algorithm>

namespace corehours {

Site applyNodeEdits(const Document& document, const Site& editedSite)
{
    Site site = document.state().site;
    site.nodes = document.names().toOriginal(editedSite.nodes);
    site.includesAllUsers = editedSite.includesAllUsers;
    return site;
}

Site applySettingsEdits(const Document& document, Site editedSite)
{
    const Site& site = document.state().site;
    editedSite.nodes = site.nodes;
    editedSite.includesAllUsers = site.includesAllUsers;
    if (document.anonymizationLevel() != AnonymizationLevel::Off)
        editedSite.applicationRules = site.applicationRules;
    // A rate may name a partition that is not in the data, which cannot be deanonymized, so the previous rates are
    // matched first.
    const std::vector<Rate> previousRates = document.getDisplaySite().rates;
    for (Rate& rate : editedSite.rates) {
        const auto previousRate = std::ranges::find(previousRates, rate.partition, &Rate::partition);
        const ViewState partitionView =
            document.names().toOriginal(ViewState{.filters = {{"partition", {rate.partition}}}});
        rate.partition = previousRate != previousRates.end()
                             ? site.rates[previousRate - previousRates.begin()].partition
                             : partitionView.filters.front().values.front();
    }
    return editedSite;
}

} // namespace corehours
