// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/pages/page_registry.h"

#include "views/pages/cards_page.h"
#include "views/pages/data_page.h"
#include "views/pages/findings_page.h"
#include "views/pages/jobs_page.h"
#include "views/pages/nodes_page.h"
#include "views/pages/users_page.h"

namespace corehours {
namespace {

PageDefinition makeCardsPageDefinition(const QString& id)
{
    return {id, getChartPage(id).title,
            [id](const PageContext&, QWidget* parent) { return new CardsPage(getChartPage(id), parent); }};
}

} // namespace

const std::vector<PageDefinition>& getPageDefinitions()
{
    static const std::vector<PageDefinition> pages{
        makeCardsPageDefinition("overview"),
        makeCardsPageDefinition("usage"),
        makeCardsPageDefinition("efficiency"),
        {"nodes", "Nodes",
         [](const PageContext& context, QWidget* parent) { return new NodesPage(context.prompts, parent); }},
        makeCardsPageDefinition("timing"),
        makeCardsPageDefinition("sizes"),
        {"users", "Users", [](const PageContext&, QWidget* parent) { return new UsersPage(parent); }},
        {"jobs", "Jobs", [](const PageContext&, QWidget* parent) { return new JobsPage(parent); }},
        {"findings", "Findings", [](const PageContext&, QWidget* parent) { return new FindingsPage(parent); }},
        {"data", "Data",
         [](const PageContext& context, QWidget* parent) {
             return new DataPage(context.controller, context.prompts, parent);
         }},
    };
    return pages;
}

const PageDefinition& getPageDefinition(const ViewState& view)
{
    const auto page = std::ranges::find(getPageDefinitions(), view.page, &PageDefinition::id);
    return page == getPageDefinitions().end() ? getPageDefinitions().front() : *page;
}

} // namespace corehours
