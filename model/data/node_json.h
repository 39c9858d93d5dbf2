// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/data/cluster_metadata.h"
#include "model/support/json_fields.h"

// The JSON fields of a node that site.json and the workspace manifest share.
namespace corehours {

void visitJsonFields(auto visit, GpuCount& gpus)
{
    QString type = QString::fromStdString(gpus.type);
    visit("type", type);
    // Assigns only when reading, since a value that is being written may be shared between threads.
    if (type != QString::fromStdString(gpus.type))
        gpus.type = type.toLower().toStdString();
    visit("count", gpus.count);
}

void visitJsonFields(auto visit, Node& node)
{
    visit("cluster", node.cluster);
    visit("name", node.name);
    visit("cpus", node.cpuCount);
    visit("memory", node.memory);
    visit("gpus", node.gpuCount);
    visit("gpuTypes", node.gpuTypes);
    visit("threadsPerCore", node.threadsPerCore);
    visit("partitions", node.partitions);
    visit("isEstimate", node.isEstimate);
}

} // namespace corehours
