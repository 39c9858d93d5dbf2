// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/sharing/pseudonyms.h"

#include "model/support/errors.h"

#include <QDir>
#include <QMessageAuthenticationCode>
#include <QRandomGenerator>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryFile>

#include <array>

namespace corehours {
namespace {

using PseudonymKeyWords = std::array<quint32, 8>;

const QString pseudonymPattern =
    QStringLiteral("(?:user|group|account|wckey|cluster|partition|qos|node|reservation)-(?:[b-z]{2}[0-9]){2}[b-z]{2}");

/// Returns the length of the pseudonym at `position` in `text`, or zero if there is none.
qsizetype matchPseudonymLength(const QString& text, qsizetype position)
{
    static const QRegularExpression pattern(pseudonymPattern);
    return pattern.match(text, position, QRegularExpression::NormalMatch, QRegularExpression::AnchorAtOffsetMatchOption)
        .capturedLength();
}

void createPseudonymKey(const QString& path)
{
    PseudonymKeyWords words;
    QRandomGenerator::system()->generate(words.begin(), words.end());
    QDir().mkpath(QFileInfo(path).path());
    // QTemporaryFile has owner-only permissions, and rename() never replaces a key that another process just created.
    QTemporaryFile temporaryFile(path + ".XXXXXX");
    if (temporaryFile.open() &&
        temporaryFile.write(reinterpret_cast<const char*>(words.data()), sizeof words) == sizeof words &&
        temporaryFile.flush() && temporaryFile.rename(path))
        temporaryFile.setAutoRemove(false);
}

} // namespace

bool isPseudonym(const QString& name)
{
    return !name.isEmpty() && matchPseudonymLength(name, 0) == name.size();
}

QByteArray loadPseudonymKey()
{
    QFile file(QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/corehours/pseudonym.key");
    if (!file.exists())
        createPseudonymKey(file.fileName());
    if (!file.open(QIODevice::ReadOnly))
        throw InputError(
            QString("Cannot create or open the pseudonym key file %1: %2").arg(file.fileName(), file.errorString()));
    if (file.size() != sizeof(PseudonymKeyWords)) {
        throw InputError(
            QString("The pseudonym key file %1 is damaged: it has %2 bytes, expected %3. Restore it, or delete it to "
                    "generate new pseudonyms.")
                .arg(file.fileName(), QString::number(file.size()), QString::number(sizeof(PseudonymKeyWords))));
    }
    return file.readAll();
}

void PseudonymGenerator::registerName(const QString& kind, const QString& name)
{
    if (name.isEmpty() || m_pseudonymByName.contains({kind, name}) || isPseudonym(name))
        return;
    QString pseudonym = hashName(kind, name);
    while (m_usedPseudonyms.contains(pseudonym))
        pseudonym = hashName(kind, pseudonym + name);
    m_usedPseudonyms.insert(pseudonym);
    m_pseudonymByName[{kind, name}] = pseudonym;
    if (!m_pseudonymByLowerCaseName.contains(name.toLower()))
        m_pseudonymByLowerCaseName[name.toLower()] = pseudonym;
    m_maxNameLength = std::max(m_maxNameLength, name.size());
}

void PseudonymGenerator::registerSurnames(const QString& userName)
{
    constexpr qsizetype minSurnameLength = 4;
    static const QRegularExpression pattern(R"(^(\p{L}+\.)*(\p{L}+)\d*$)");
    const QRegularExpressionMatch match = pattern.match(userName.toLower());
    if (!match.hasMatch())
        return;
    const QString word = match.captured(2);
    const bool hasGivenName = match.capturedLength(1) > 0;
    for (const QString& surname :
         hasGivenName ? QStringList{word} : QStringList{word.mid(1), word.mid(2), word.chopped(1)}) {
        if (surname.size() >= minSurnameLength && surname != u"root")
            m_surnames.insert(surname);
    }
}

QString PseudonymGenerator::getPseudonym(const QString& kind, const QString& name) const
{
    if (name.isEmpty() || isPseudonym(name))
        return name;
    const auto registered = m_pseudonymByName.find({kind, name});
    return registered == m_pseudonymByName.end() ? hashName(kind, name) : *registered;
}

QString PseudonymGenerator::hashName(const QString& kind, const QString& name) const
{
    // Vowels are excluded so that a pseudonym cannot spell a word.
    constexpr std::string_view letters = "bcdfghjkmnpqrstvwxyz";
    constexpr std::string_view digits = "0123456789";
    const QByteArray hash =
        QMessageAuthenticationCode::hash((kind + u':' + name).toUtf8(), m_key, QCryptographicHash::Sha256);
    QString pseudonym = kind + u'-';
    for (qsizetype index = 0; index < 8; ++index) {
        const std::string_view alphabet = index % 3 == 2 ? digits : letters;
        pseudonym += QLatin1Char(alphabet[quint8(hash[index]) % alphabet.size()]);
    }
    return pseudonym;
}

QString PseudonymGenerator::scrubText(const QString& text, bool shouldMatchDigits) const
{
    // Shorter names occur inside other words by chance.
    constexpr qsizetype minSubstringMatchLength = 5;
    const auto isWordBoundary = [&](qsizetype index) {
        return index == 0 || index == text.size() || !text[index - 1].isLetter() || !text[index].isLetter();
    };
    const auto hasDigit = [](const QString& name) {
        return std::ranges::any_of(name, [](QChar c) { return c.isDigit(); });
    };
    const auto hasLetter = [](const QString& name) {
        return std::ranges::any_of(name, [](QChar c) { return c.isLetter(); });
    };
    const auto findReplacement = [&](qsizetype start) -> std::pair<QString, qsizetype> {
        if (const qsizetype length = text[start].isLetter() ? matchPseudonymLength(text, start) : 0; length > 0)
            return {text.mid(start, length), length};
        const qsizetype maxLength = shouldMatchDigits || text[start].isLetter() ? m_maxNameLength : 0;
        for (qsizetype length = std::min(maxLength, text.size() - start); length > 0; --length) {
            const bool canBeName =
                length >= minSubstringMatchLength || (isWordBoundary(start) && isWordBoundary(start + length));
            const QString name = canBeName ? text.mid(start, length).toLower() : QString();
            const auto found = m_pseudonymByLowerCaseName.find(name);
            // A numeric user name matches only the entire text, not any number inside it.
            if (found != m_pseudonymByLowerCaseName.end() && (shouldMatchDigits || !hasDigit(name)) &&
                (hasLetter(name) || length == text.size()))
                return {*found, length};
            if (isWordBoundary(start) && isWordBoundary(start + length) && m_surnames.contains(name))
                return {hashName("account", name), length};
        }
        return {text[start], 1};
    };
    QString result;
    for (qsizetype start = 0; start < text.size();) {
        const auto [replacement, length] = findReplacement(start);
        result += replacement;
        start += length;
    }
    return result;
}

} // namespace corehours
