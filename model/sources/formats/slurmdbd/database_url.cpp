// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/slurmdbd/database_url.h"

#include "model/support/errors.h"

#include <QUrl>
#include <QUrlQuery>

namespace corehours {
namespace {

// Error messages omit the URL, because it might contain a password.
[[noreturn]] void throwInvalidDatabaseUrl(const QString& reason)
{
    throw UsageError(reason + QStringLiteral(" Write it as mysql://USER@HOST:PORT/DATABASE, and give the password "
                                             "in MYSQL_PWD or at the prompt."));
}

} // namespace

bool isDatabaseUrl(const QString& text)
{
    return text.startsWith(u"mysql://", Qt::CaseInsensitive) || text.startsWith(u"mariadb://", Qt::CaseInsensitive);
}

DatabaseLogin parseDatabaseUrl(const QString& text)
{
    const QUrl url(text, QUrl::StrictMode);
    const qsizetype userStart = text.indexOf(u"://") + 3;
    const qsizetype userEnd = text.lastIndexOf(u'@');
    if (userEnd > userStart && text.mid(userStart, userEnd - userStart).contains(u':') &&
        (url.userName().isEmpty() || url.userInfo().contains(u':')))
        throwInvalidDatabaseUrl(QStringLiteral("The database address holds a password, which other users could see."));
    if (!isDatabaseUrl(text) || !url.isValid() || url.host().isEmpty() || url.hasFragment() || url.port() == 0)
        throwInvalidDatabaseUrl(QStringLiteral("The database address is malformed."));
    if (url.userName().isEmpty())
        throwInvalidDatabaseUrl(QStringLiteral("The database address names no user."));

    DatabaseLogin login;
    login.host = url.host();
    login.port = url.port(login.port);
    login.user = url.userName();
    login.database = url.path().size() > 1 ? url.path().mid(1) : QString::fromLatin1(defaultDatabaseName);
    for (const auto& [key, value] : QUrlQuery(url).queryItems(QUrl::FullyDecoded)) {
        if (key == u"socket")
            login.socket = value;
        else if (key == u"clusters")
            login.clusters = value.split(u',', Qt::SkipEmptyParts);
        else
            throwInvalidDatabaseUrl(QStringLiteral("The database address takes only the options socket and clusters."));
    }
    return login;
}

QString formatDatabaseUrl(const DatabaseLogin& login)
{
    QUrl url;
    QUrlQuery options;
    const auto addOption = [&options](const char* key, const QString& value) {
        options.addQueryItem(QString::fromLatin1(key), QString::fromLatin1(QUrl::toPercentEncoding(value, "/,")));
    };
    url.setScheme(QStringLiteral("mysql"));
    url.setUserName(login.user);
    url.setPath(u'/' + login.database);
    if (login.socket.isEmpty()) {
        url.setHost(login.host);
        url.setPort(login.port);
    } else {
        url.setHost(QStringLiteral("localhost"));
        addOption("socket", login.socket);
    }
    if (!login.clusters.isEmpty())
        addOption("clusters", login.clusters.join(u','));
    if (!options.isEmpty())
        url.setQuery(options);
    return url.toString(QUrl::FullyEncoded);
}

} // namespace corehours
