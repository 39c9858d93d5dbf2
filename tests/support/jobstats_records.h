// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/query/query_engine.h"

#include <QByteArray>

namespace corehours::test {

/// Returns the AdminComment that Jobstats writes for `json`, in which `'` stands for `"`.
QByteArray encodeJobstats(QByteArray json);

/// Returns the number in the job table's column `key` for the run in `row`.
double readRunNumber(const std::shared_ptr<const Dataset>& data, const QString& key, Row row = 0);

/// Returns the text in the job table's column `key` for the run in `row`.
QString readRunText(const std::shared_ptr<const Dataset>& data, const QString& key, Row row = 0);

} // namespace corehours::test
