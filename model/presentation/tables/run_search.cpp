// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/presentation/tables/run_search.h"

#include "model/analysis/job_lookup.h"
#include "model/presentation/tables/encoded_text_column.h"
#include "model/presentation/tables/run_table_source.h"
#include "model/support/parallel_chunks.h"

#include <algorithm>

namespace corehours {
namespace {

bool hasDecimalPrefix(Count number, Count prefix)
{
    if (!isKnown(number))
        return false;
    while (number > prefix && number > 9)
        number /= 10;
    return number == prefix;
}

/// Searches a set of runs for one term.
class TermSearch {
public:
    TermSearch(const QueryContext& context, std::vector<Row>& rows, QString term)
        : m_context(context), m_rows(rows), m_term(std::move(term)), m_isMatch(rows.size())
    {
    }

    void searchJobIds()
    {
        const RunColumns& runs = m_context.data().runs;
        bool isNumber = false;
        const Count number = m_term.chopped(m_term.endsWith(u'_') || m_term.endsWith(u'+') ? 1 : 0).toUInt(&isNumber);
        if (isNumber) {
            flagMatchingRows(
                [&](Row row) { return hasDecimalPrefix(runs.idNumber[row], number) || runs.rawId[row] == number; });
        } else if (isJobId(m_term)) {
            std::vector<Row> matchingRuns = findRuns(m_context.data(), {m_term}).front();
            std::ranges::sort(matchingRuns);
            flagMatchingRows([&](Row row) { return std::ranges::binary_search(matchingRuns, row); });
        }
    }

    void searchColumn(const EncodedTextColumn& column)
    {
        std::vector<char> containsTerm(column.dictionary().size());
        parallelForChunks(m_context.stop, containsTerm.size(), [&](std::size_t first, std::size_t end) {
            for (std::size_t code = first; code < end; ++code)
                containsTerm[code] = char(column.dictionary().text(Code(code)).contains(m_term, Qt::CaseInsensitive));
        });
        if (std::ranges::contains(containsTerm, 1))
            flagMatchingRows([&](Row row) { return containsTerm[column.codeIndexAt(row)] != 0; });
    }

    void removeNonMatchingRows()
    {
        std::size_t matchCount = 0;
        for (std::size_t i = 0; i < m_rows.size(); ++i) {
            m_rows[matchCount] = m_rows[i];
            matchCount += m_isMatch[i];
        }
        m_rows.resize(matchCount);
    }

private:
    template <class Predicate>
    void flagMatchingRows(Predicate matches)
    {
        parallelForChunks(m_context.stop, m_rows.size(), [&](std::size_t first, std::size_t end) {
            for (std::size_t i = first; i < end; ++i)
                m_isMatch[i] |= std::uint8_t(matches(m_rows[i]));
        });
    }

    const QueryContext& m_context;
    std::vector<Row>& m_rows;
    QString m_term;
    std::vector<std::uint8_t> m_isMatch;
};

} // namespace

void searchRuns(const QueryContext& context, std::vector<Row>& rows, const QString& text, const QStringList& columns)
{
    for (const QString& term : text.simplified().split(u' ', Qt::SkipEmptyParts)) {
        TermSearch search(context, rows, term);
        search.searchJobIds();
        for (const QString& key : columns) {
            if (const Field& field = getRunColumn(key); !field.readNumbers && !isJobIdColumn(field))
                search.searchColumn(EncodedTextColumn(context, field));
        }
        search.removeNonMatchingRows();
    }
}

} // namespace corehours
