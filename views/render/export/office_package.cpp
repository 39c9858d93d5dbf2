// SPDX-License-Identifier: GPL-3.0-or-later
#include "views/render/export/office_package.h"

#include "model/support/errors.h"

#include <archive.h>
#include <archive_entry.h>

#include <memory>

namespace corehours {
namespace {

QByteArray prependXmlDeclaration(const QString& xml)
{
    return R"(<?xml version="1.0" encoding="UTF-8" standalone="yes"?>)" + xml.toUtf8();
}

la_ssize_t appendZipBytes(archive*, void* target, const void* bytes, std::size_t size)
{
    static_cast<QByteArray*>(target)->append(static_cast<const char*>(bytes), qsizetype(size));
    return la_ssize_t(size);
}

} // namespace

OfficePackage::OfficePackage(const QString& mainPart)
{
    addRelationships({}, {{"officeDocument", mainPart}});
}

void OfficePackage::addXml(const QString& path, const QString& type, const QString& xml,
                           const std::vector<Relationship>& relationships)
{
    m_files.emplace_back(path, prependXmlDeclaration(xml));
    m_contentTypesXml +=
        QString(R"(<Override PartName="/%1" ContentType="application/vnd.openxmlformats-officedocument.%2+xml"/>)")
            .arg(path, type);
    if (!relationships.empty())
        addRelationships(path, relationships);
}

void OfficePackage::addImage(const QString& path, const QByteArray& bytes)
{
    m_files.emplace_back(path, bytes);
}

void OfficePackage::addRelationships(const QString& path, const std::vector<Relationship>& relationships)
{
    QString xml = R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">)";
    int relationshipId = 0;
    for (const Relationship& relationship : relationships) {
        xml += QString(R"(<Relationship Id="rId%1" Target="%2" )"
                       R"(Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/%3"/>)")
                   .arg(QString::number(++relationshipId), relationship.target, relationship.type);
    }
    m_files.emplace_back(QString(path).insert(path.lastIndexOf(u'/') + 1, "_rels/") + ".rels",
                         prependXmlDeclaration(xml + "</Relationships>"));
}

QByteArray OfficePackage::toZipArchive() const
{
    QByteArray bytes;
    const std::unique_ptr<archive, decltype(&archive_write_free)> zip(archive_write_new(), archive_write_free);
    const auto checkStatus = [&](la_ssize_t status) {
        if (status < ARCHIVE_OK)
            throw InputError(
                QString("The PPTX zip archive could not be written: %1").arg(archive_error_string(zip.get())));
    };
    const auto addEntry = [&](const QString& path, const QByteArray& content) {
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                                  archive_entry_free);
        archive_entry_set_pathname(entry.get(), path.toLatin1().constData());
        archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
        archive_entry_set_size(entry.get(), content.size());
        checkStatus(archive_write_header(zip.get(), entry.get()));
        checkStatus(archive_write_data(zip.get(), content.data(), std::size_t(content.size())));
    };
    checkStatus(archive_write_set_format_zip(zip.get()));
    // Office treats padding after the end of the archive as corruption.
    checkStatus(archive_write_set_bytes_in_last_block(zip.get(), 1));
    checkStatus(archive_write_open(zip.get(), &bytes, nullptr, appendZipBytes, nullptr));
    addEntry("[Content_Types].xml",
             prependXmlDeclaration(
                 R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)"
                 R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
                 R"(<Default Extension="xml" ContentType="application/xml"/>)"
                 R"(<Default Extension="png" ContentType="image/png"/>)"
                 R"(<Default Extension="svg" ContentType="image/svg+xml"/>)" +
                 m_contentTypesXml + "</Types>"));
    for (const auto& [path, content] : m_files)
        addEntry(path, content);
    checkStatus(archive_write_close(zip.get()));
    return bytes;
}

} // namespace corehours
