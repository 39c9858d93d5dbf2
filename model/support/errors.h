// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

#include <stdexcept>
#include <stop_token>

namespace corehours {

/// An error whose message is shown to the user. The message names the affected input and the cause.
class Error : public std::runtime_error {
public:
    explicit Error(const QString& message) : std::runtime_error(message.toStdString()) {}
    QString message() const { return QString::fromUtf8(what()); }
};

/// A read or write failure. Exit status 1.
class InputError : public Error {
    using Error::Error;
};

/// Invalid usage: an unknown key, option or value. Exit status 2.
class UsageError : public Error {
    using Error::Error;
};

/// Thrown when the user or a newer request cancels the work. Not reported as an error.
class Cancelled : public std::exception {};

inline void throwIfStopped(const std::stop_token& stop)
{
    if (stop.stop_requested())
        throw Cancelled();
}

} // namespace corehours
