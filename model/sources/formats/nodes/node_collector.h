// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/reader.h"

#include <map>

namespace corehours {

/// Collects and deduplicates one file's nodes, and enforces the host list limits.
class NodeCollector {
public:
    NodeCollector(const ReadContext& context, const QString& format);

    /// Returns the names in `hostList`. Reports a malformed or truncated list as skipped at `location`; throws
    /// InputError if it exceeds the limit.
    QStringList expandHostList(const QString& hostList, const QString& location);

    /// Merges the known fields of `node` into the entry with the same cluster and name.
    void addNode(Node node);

    /// Adds the nodes to the builder. Nodes without a cluster get `cluster` or, if that is empty, LoadOptions::cluster.
    void commitNodes(const QString& cluster = {});

private:
    const ReadContext& m_context;
    std::map<std::pair<QString, QString>, Node> m_nodes;
    std::size_t m_expandedHostCount = 0;
};

} // namespace corehours
