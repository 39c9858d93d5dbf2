// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QByteArray>
#include <QString>

#include <vector>

namespace corehours {

/// An Office Open XML package: a zip archive of parts and their relationships.
class OfficePackage {
public:
    /// A part's relationships get the ids `rId1`, `rId2` and so on, in order.
    struct Relationship {
        QString type; ///< the last segment of the type URI, such as `slide`
        QString target;
    };

    explicit OfficePackage(const QString& mainPart);

    /// `type` is the variable part of the content type, such as `presentationml.slide`.
    void addXml(const QString& path, const QString& type, const QString& xml,
                const std::vector<Relationship>& relationships = {});

    /// `bytes` is a PNG or SVG image.
    void addImage(const QString& path, const QByteArray& bytes);

    /// Throws InputError.
    QByteArray toZipArchive() const;

private:
    void addRelationships(const QString& path, const std::vector<Relationship>& relationships);

    std::vector<std::pair<QString, QByteArray>> m_files;
    QString m_contentTypesXml;
};

} // namespace corehours
