// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "views/pages/page.h"

#include <functional>

namespace corehours {

class DocumentController;
class SourcePrompts;

/// Dependencies of the pages that modify the sources.
struct PageContext {
    DocumentController& controller;
    SourcePrompts& prompts;
};

struct PageDefinition {
    QString id; ///< the value of ViewState::page, and the icon name
    QString title;

    /// Creates the page. It takes `parent` because reparenting a widget reapplies the style sheet to all its children.
    std::function<Page*(const PageContext&, QWidget* parent)> createPage;
};

/// Returns the pages in the order of the sidebar and the View menu.
const std::vector<PageDefinition>& getPageDefinitions();

/// Returns the page with the id `view.page`, or the first page if none matches.
const PageDefinition& getPageDefinition(const ViewState& view);

} // namespace corehours
