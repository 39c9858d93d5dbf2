// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QByteArray>
#include <QMap>

// Statements for small dumps of the cluster `north-2`.
namespace corehours::test {

using SqlValues = QMap<QByteArray, QByteArray>;

/// Returns the INSERT for job 7, which runs on 4 CPUs from timestamp 2000 to 3000. `overrides` replaces column values.
QByteArray makeJobInsert(const SqlValues& overrides = {});
QByteArray makeStepInsert(const SqlValues& overrides = {});

inline const QByteArray tresInsert =
    "INSERT INTO tres_table (id, type, name) VALUES (1,'cpu',''),(2,'mem',''),(3,'energy',''),"
    "(4,'node',''),(1001,'gres','gpumem'),(1002,'gres','gpuutil'),(1003,'gres','gpu');\n";

} // namespace corehours::test
