// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/workspace/workspace_parts.h"

#include "model/support/parallel.h"
#include "model/support/unlinked_file.h"

#include <QSqlError>
#include <QSqlQuery>
#include <QUuid>
#include <QtEndian>

#include <zstd.h>

#include <memory>
#include <vector>

namespace corehours {
namespace {

constexpr std::string_view workspaceApplicationId = "CrHr";
constexpr std::size_t sqliteApplicationIdOffset = 68;

class SqliteFile {
public:
    SqliteFile(const QString& path, const QString& options)
        : m_connectionName(QUuid::createUuid().toString()),
          m_database(QSqlDatabase::addDatabase("QSQLITE", m_connectionName))
    {
        m_database.setDatabaseName(path);
        m_database.setConnectOptions(options);
    }

    ~SqliteFile()
    {
        m_database = {};
        QSqlDatabase::removeDatabase(m_connectionName);
    }
    Q_DISABLE_COPY_MOVE(SqliteFile)

    /// Throws QSqlError, as does execute().
    void open()
    {
        if (!m_database.isOpen() && !m_database.open())
            throw m_database.lastError();
    }

    QSqlQuery execute(const QString& statement, const QVariantList& values = {})
    {
        open();
        QSqlQuery query(m_database);
        query.setForwardOnly(true);
        if (!query.prepare(statement))
            throw query.lastError();
        for (const QVariant& value : values)
            query.addBindValue(value);
        if (!query.exec())
            throw query.lastError();
        return query;
    }

    int queryInteger(const QString& statement)
    {
        QSqlQuery query = execute(statement);
        return query.next() ? query.value(0).toInt() : 0;
    }

private:
    QString m_connectionName;
    QSqlDatabase m_database;
};

void requireSqliteDriver()
{
    if (!QSqlDatabase::isDriverAvailable("QSQLITE"))
        throw InputError("opening a workspace requires Qt's SQLite driver (on Debian, libqt6sql6-sqlite).");
}

void validateWorkspaceVersion(SqliteFile& file)
{
    const int version = file.queryInteger("PRAGMA user_version");
    if (version > workspaceVersion) {
        throw InputError(QString("it was saved by a newer Corehours, in workspace format %1. This one reads up to "
                                 "format %2, so update it to open the file.")
                             .arg(version)
                             .arg(workspaceVersion));
    }
    if (version < 1 ||
        file.queryInteger("SELECT count(*) FROM sqlite_master WHERE name = 'parts' AND type = 'table'") != 1)
        throw CorruptWorkspaceError("user_version " + std::to_string(version) +
                                    " is invalid or the parts table is missing");
}

WorkspaceParts readWorkspaceShard(SqliteFile& file, std::size_t shardIndex, std::size_t shardCount)
{
    WorkspaceParts parts;
    QSqlQuery rows =
        file.execute("SELECT name, content FROM parts WHERE abs(rowid % ?) = ?", {int(shardCount), int(shardIndex)});
    while (rows.next())
        parts[rows.value(0).toString()] = rows.value(1).toByteArray();
    return parts;
}

} // namespace

bool hasWorkspaceHeader(std::string_view head)
{
    return head.starts_with("SQLite format 3") && head.size() > sqliteApplicationIdOffset &&
           head.substr(sqliteApplicationIdOffset).starts_with(workspaceApplicationId);
}

void writeWorkspaceParts(const QString& path, const WorkspaceParts& parts, const std::function<void()>& onOpened)
try {
    SqliteFile file(path, {});
    file.execute("PRAGMA page_size = 16384");
    file.execute("PRAGMA journal_mode = OFF");
    file.execute("PRAGMA synchronous = OFF");
    onOpened();
    file.execute("BEGIN");
    file.execute(QString("PRAGMA application_id = %1").arg(qFromBigEndian<qint32>(workspaceApplicationId.data())));
    file.execute(QString("PRAGMA user_version = %1").arg(workspaceVersion));
    file.execute("CREATE TABLE parts (name TEXT NOT NULL, content BLOB NOT NULL)");
    for (const auto& [name, content] : parts)
        file.execute("INSERT INTO parts VALUES (?, ?)", {name, content});
    file.execute("COMMIT");
} catch (const QSqlError& error) {
    throw InputError(
        QString("The temporary workspace file %1 could not be written: %2").arg(path, error.databaseText()));
}

WorkspaceParts readWorkspaceParts(const QString& path)
try {
    requireSqliteDriver();
    SqliteFile file(path, "QSQLITE_OPEN_READONLY");
    validateWorkspaceVersion(file);

    // A connection belongs to one thread, so each opens its own.
    std::vector<WorkspaceParts> shards(getThreadCount());
    parallelFor(shards.size(), [&](std::size_t shardIndex) {
        SqliteFile connection(path, "QSQLITE_OPEN_READONLY");
        shards[shardIndex] = readWorkspaceShard(connection, shardIndex, shards.size());
    });
    WorkspaceParts parts;
    for (WorkspaceParts& shard : shards)
        parts.merge(shard);
    return parts;
} catch (const QSqlError& error) {
    throw CorruptWorkspaceError(error.databaseText().toStdString());
}

WorkspaceParts readWorkspaceParts(ByteStream& bytes)
try {
    requireSqliteDriver();
    // SQLite needs a path to open the file, and reads no page before the first query.
    std::unique_ptr<SqliteFile> database;
    UnlinkedFile copy([&](const QString& path) {
        database = std::make_unique<SqliteFile>(path, "QSQLITE_OPEN_READONLY");
        database->open();
    });
    bool isWritten = true;
    std::vector<char> block(1 << 20);
    for (qint64 size = 0; isWritten && (size = qint64(bytes.read(block))) > 0;)
        isWritten = copy.write(block.data(), size) == size;
    if (!isWritten || !copy.flush())
        throw InputError("the workspace could not be copied to a temporary file: " + copy.errorString());
    validateWorkspaceVersion(*database);
    return readWorkspaceShard(*database, 0, 1);
} catch (const QSqlError& error) {
    throw CorruptWorkspaceError(error.databaseText().toStdString());
}

QByteArray compressPart(std::span<const char> bytes)
{
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context)
        throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    QByteArray frame(qsizetype(ZSTD_compressBound(bytes.size())), Qt::Uninitialized);
    const std::size_t size =
        ZSTD_compress2(context.get(), frame.data(), std::size_t(frame.size()), bytes.data(), bytes.size());
    if (ZSTD_isError(size))
        throw InputError(QString("The workspace could not be compressed: %1").arg(ZSTD_getErrorName(size)));
    return frame.first(qsizetype(size));
}

std::size_t getDecompressedSize(const WorkspaceParts& parts, const QString& name, std::uint64_t maxBytes)
{
    const auto part = parts.find(name);
    if (part == parts.end())
        throw CorruptWorkspaceError(name.toStdString() + " is missing");
    const std::uint64_t size = ZSTD_getFrameContentSize(part->second.data(), std::size_t(part->second.size()));
    if (size >= ZSTD_CONTENTSIZE_ERROR || size > maxBytes)
        throw CorruptWorkspaceError(name.toStdString() + " has an invalid size or exceeds " + std::to_string(maxBytes) +
                                    " bytes");
    return size;
}

void decompressPartInto(const WorkspaceParts& parts, const QString& name, std::span<char> bytes)
{
    const QByteArray& frame = parts.at(name);
    if (ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), std::size_t(frame.size())) != bytes.size())
        throw CorruptWorkspaceError(name.toStdString() + " fails its checksum");
}

QByteArray decompressPart(const WorkspaceParts& parts, const QString& name, std::uint64_t maxBytes)
{
    QByteArray bytes(qsizetype(getDecompressedSize(parts, name, maxBytes)), Qt::Uninitialized);
    decompressPartInto(parts, name, {bytes.data(), std::size_t(bytes.size())});
    return bytes;
}

} // namespace corehours
