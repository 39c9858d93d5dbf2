// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "app/command.h"
#include "model/query/field.h"

namespace corehours {

inline constexpr const char* sourceHelp =
    "A SOURCE is a file of jobs, nodes or accounts (told apart by content, compressed\n"
    "or not), a directory of them, - for standard input, or slurmdbd's database as\n"
    "mysql://USER@HOST:PORT/DATABASE, with the password in MYSQL_PWD or at a prompt.\n";
inline constexpr const char* exitStatusHelp = "0, 1 for bad input or a failed write, 2 for a usage error.\n";

QString formatCommandHelp(const Command& command);

/// Returns, for example, `-o, --output FILE`. A value name of the form `a|b` lists the choices for shell completion.
QString formatOptionSyntax(const QCommandLineOption& option);

/// Returns one line per command.
QString formatCommandList();

/// Returns listFieldKeys(predicate), wrapped under `heading`.
QString formatKeyList(const QString& heading, bool (Field::*predicate)() const);

} // namespace corehours
