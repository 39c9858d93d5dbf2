// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/sharing/subset_application_rules.h"

#include "model/query/applications.h"
#include "model/query/field.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>
#include <map>

namespace corehours {
namespace {

/// Returns the distinct non-empty strings of `rows` in the column `subject`.
QStringList collectRuleSubjects(const Dataset& data, const std::vector<Row>& rows, ApplicationRule::Subject subject)
{
    using Subject = ApplicationRule::Subject;
    const Field& column = getField(subject == Subject::JobName   ? "job_name"
                                   : subject == Subject::WorkDir ? "work_dir"
                                                                 : "submit_line");
    const Dictionary& dictionary = (*data.dictionaries).*column.dictionary;
    std::vector<bool> isVisited(dictionary.size());
    QStringList strings;
    for (const Row row : rows) {
        const Code code = (data.runs.*column.codes)[row];
        if (isKnown(code) && !isVisited[toIndex(code)])
            strings.append(dictionary.text(code));
        isVisited[toIndex(code)] = true;
    }
    return strings;
}

QStringList filterByRulePattern(const QStringList& strings, const QString& pattern)
{
    const QRegularExpression expression(pattern, QRegularExpression::CaseInsensitiveOption);
    return pattern.isEmpty() || !expression.isValid() ? QStringList() : strings.filter(expression);
}

/// Replaces each word of `pattern` that occurs in none of `strings`.
QString redactAbsentWords(QString pattern, const QStringList& strings)
{
    // Escape sequences, character classes and quantifiers are matched first, so that they are not taken for words.
    static const QRegularExpression token(R"(\\.|\[[^\]]*\]|\{[\d,]*\}|([\p{L}\p{N}]{2,}))");
    QRegularExpressionMatch match;
    for (qsizetype offset = 0; (match = token.match(pattern, offset)).hasMatch();) {
        const QString word = match.captured(1);
        const bool isPresent = word.isEmpty() || std::ranges::any_of(strings, [&](const QString& string) {
                                   return string.contains(word, Qt::CaseInsensitive);
                               });
        const QString replacement = isPresent ? match.captured() : QStringLiteral("omitted");
        offset = match.capturedStart() + replacement.size();
        pattern.replace(match.capturedStart(), match.capturedLength(), replacement);
    }
    return pattern;
}

} // namespace

std::vector<ApplicationRule> restrictApplicationRules(const QueryEngine& engine, const std::vector<Row>& rows)
{
    std::vector<ApplicationRule> rules;
    if (engine.site().applicationRules.empty())
        return rules;
    const ApplicationIndex& applications = engine.applications();
    QSet<std::size_t> usedApplications;
    for (const Row row : rows)
        usedApplications.insert(toIndex(applications.getCode(row)));

    std::map<ApplicationRule::Subject, QStringList> stringsBySubject;
    for (const ApplicationRule& rule : engine.site().applicationRules) {
        if (!usedApplications.contains(toIndex(applications.names().find(rule.application.toStdString()))))
            continue;
        const auto [entry, isNew] = stringsBySubject.try_emplace(rule.subject);
        if (isNew)
            entry->second = collectRuleSubjects(engine.data(), rows, rule.subject);
        const QStringList matches = filterByRulePattern(entry->second, rule.pattern);
        const QString pattern = redactAbsentWords(rule.pattern, matches);
        if (!matches.isEmpty() && filterByRulePattern(entry->second, pattern) == matches) {
            rules.push_back({rule.subject, pattern, rule.application});
            continue;
        }
        // The redacted word excluded some strings, as in a negative lookahead, so each match gets an exact rule.
        for (const QString& string : matches)
            rules.push_back({rule.subject,
                             "(?-i)" + QRegularExpression::anchoredPattern(QRegularExpression::escape(string)),
                             rule.application});
    }
    return rules;
}

} // namespace corehours
