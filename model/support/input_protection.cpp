// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/support/input_protection.h"

#include "model/support/errors.h"
#include "model/support/file_identity.h"

#include <algorithm>
#include <mutex>
#include <set>

namespace corehours {
namespace {

std::mutex protectionMutex;
std::set<const QStringList*> protectedPathLists;

} // namespace

InputProtection::InputProtection(QStringList inputPaths) : m_inputPaths(std::move(inputPaths))
{
    const std::lock_guard lock(protectionMutex);
    protectedPathLists.insert(&m_inputPaths);
}

InputProtection::~InputProtection()
{
    const std::lock_guard lock(protectionMutex);
    protectedPathLists.erase(&m_inputPaths);
}

void InputProtection::validateOutputPath(const QString& outputPath)
{
    if (!getFileVersion(outputPath))
        return;
    const std::lock_guard lock(protectionMutex);
    for (const QStringList* paths : protectedPathLists) {
        if (std::ranges::any_of(*paths, [&](const QString& path) { return isSameFile(path, outputPath); }))
            throw UsageError(outputPath + " is one of the sources and would be overwritten. Choose another name.");
    }
}

} // namespace corehours
