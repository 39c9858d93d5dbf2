// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/query/applications.h"

#include <QRegularExpression>

namespace corehours {
namespace {

/// Returns true if `token` is a decimal number, a hexadecimal hash or a UUID segment.
bool isRunToken(std::string_view token)
{
    constexpr std::size_t minHashLength = 4;
    const bool isNumber = token.find_first_not_of("0123456789") == std::string_view::npos;
    const bool isHash = token.size() >= minHashLength && token.find_first_of("0123456789") != std::string_view::npos &&
                        token.find_first_not_of("0123456789abcdef") == std::string_view::npos;
    return isNumber || isHash;
}

/// Returns, for each entry of `dictionary`, the index of the first rule on `subject` that matches it.
std::vector<Count> findFirstMatchingRules(const Dictionary& dictionary, const Site& site,
                                          ApplicationRule::Subject subject)
{
    std::vector<Count> ruleIndexes(dictionary.size(), unknown<Count>);
    for (Count index = 0; index < site.applicationRules.size(); ++index) {
        const ApplicationRule& rule = site.applicationRules[index];
        const QRegularExpression pattern(rule.pattern, QRegularExpression::CaseInsensitiveOption);
        if (rule.subject != subject || rule.pattern.isEmpty() || !pattern.isValid())
            continue;
        for (std::size_t code = 1; code < dictionary.size(); ++code) {
            if (!isKnown(ruleIndexes[code]) && pattern.match(dictionary.text(Code(code))).hasMatch())
                ruleIndexes[code] = index;
        }
    }
    return ruleIndexes;
}

} // namespace

std::string_view stripRunSuffix(std::string_view jobName)
{
    constexpr std::string_view separators = "_-.:# ";
    std::string_view stem = jobName;
    for (std::size_t separatorOffset = stem.find_last_of(separators);
         separatorOffset != std::string_view::npos && separatorOffset > 0;
         separatorOffset = stem.find_last_of(separators)) {
        if (!isRunToken(stem.substr(separatorOffset + 1)))
            break;
        stem = stem.substr(0, separatorOffset);
    }
    stem = stem.substr(0, stem.find_last_not_of("0123456789") + 1);
    return stem.empty() ? jobName : stem;
}

ApplicationIndex::ApplicationIndex(const Dataset& data, const Site& site)
{
    using Subject = ApplicationRule::Subject;
    const Dictionaries& dictionaries = *data.dictionaries;
    const std::vector<Count> ruleByJobName = findFirstMatchingRules(dictionaries.jobName, site, Subject::JobName);
    const std::vector<Count> ruleByWorkDir = findFirstMatchingRules(dictionaries.workDir, site, Subject::WorkDir);
    const std::vector<Count> ruleBySubmitLine =
        findFirstMatchingRules(dictionaries.submitLine, site, Subject::SubmitLine);

    std::vector<Code> codeByRule;
    codeByRule.reserve(site.applicationRules.size());
    for (const ApplicationRule& rule : site.applicationRules)
        codeByRule.push_back(m_names.intern(rule.application.toStdString()));
    std::vector<Code> codeByJobName(dictionaries.jobName.size());
    for (std::size_t code = 0; code < codeByJobName.size(); ++code)
        codeByJobName[code] = m_names.intern(stripRunSuffix(dictionaries.jobName[Code(code)]));

    m_codeByRun = Column<Code>::generate(data.size(), [&](std::size_t row) {
        const std::size_t jobNameIndex = toIndex(data.runs.jobName[row]);
        const Count ruleIndex = std::min({ruleByJobName[jobNameIndex], ruleByWorkDir[toIndex(data.runs.workDir[row])],
                                          ruleBySubmitLine[toIndex(data.runs.submitLine[row])]});
        return isKnown(ruleIndex) ? codeByRule[ruleIndex] : codeByJobName[jobNameIndex];
    });
}

} // namespace corehours
