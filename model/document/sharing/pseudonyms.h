// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QHash>
#include <QSet>
#include <QString>

namespace corehours {

/// Returns the secret key for this user's pseudonyms. It is created on first use and stored in the settings directory,
/// readable only by its owner. Throws InputError.
QByteArray loadPseudonymKey();

bool isPseudonym(const QString& name);

/// Maps names to pseudonyms such as `user-kq4xt7mb`, which cannot be computed without the key.
class PseudonymGenerator {
public:
    explicit PseudonymGenerator(QByteArray key) : m_key(std::move(key)) {}

    /// Assigns `name` a unique pseudonym, and makes scrubText() replace it.
    void registerName(const QString& kind, const QString& name);

    /// Makes scrubText() replace the words that a registered `userName` consists of apart from initials or a given
    /// name: `smith` for `jsmith`, `smithj2` or `john.smith`.
    void registerSurnames(const QString& userName);

    /// Returns an empty `name` or a pseudonym unchanged, so that a growing dataset can be anonymized repeatedly.
    QString getPseudonym(const QString& kind, const QString& name) const;

    /// Returns `text` with each registered name replaced, ignoring case. Short names match only at word boundaries.
    QString scrubText(const QString& text) const { return scrubText(text, true); }

    /// Like scrubText(), for a host or host list. Skips names that contain digits, since a list's ranges can split
    /// them.
    QString scrubHosts(const QString& text) const { return scrubText(text, false); }

private:
    QString scrubText(const QString& text, bool shouldMatchDigits) const;
    QString hashName(const QString& kind, const QString& name) const;

    QByteArray m_key;
    QHash<std::pair<QString, QString>, QString> m_pseudonymByName;
    QHash<QString, QString> m_pseudonymByLowerCaseName;
    QSet<QString> m_usedPseudonyms;
    QSet<QString> m_surnames;
    qsizetype m_maxNameLength = 0;
};

} // namespace corehours
