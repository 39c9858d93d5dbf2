// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/sharing/anonymizer.h"

#include "model/data/jobstats.h"
#include "model/document/sharing/keyed_permutation.h"
#include "model/document/sharing/metadata_rewriting.h"
#include "model/document/sharing/perturbation.h"
#include "model/document/sharing/record_copy.h"
#include "model/query/field.h"
#include "model/slurm/host_list.h"

#include <QRegularExpression>

#include <numeric>

namespace corehours {
namespace {

/// Returns the prefix of the pseudonyms in the text `column`.
QString getPseudonymKind(const ColumnDescriptor& column)
{
    return column.privacyClass == PrivacyClass::HostList
               ? QStringLiteral("node")
               : toQString(dictionaryDescriptors.at(getDictionaryIndex(column.dictionary)).storedName);
}

bool isNameColumn(const ColumnDescriptor& column)
{
    using enum PrivacyClass;
    return column.privacyClass == Person || column.privacyClass == Project || column.privacyClass == SiteName;
}

/// Calls `visit(column, name)` for every name that can be a filter value.
void forEachFilterableName(const Dataset& data,
                           const std::function<void(const ColumnDescriptor&, const QString&)>& visit)
{
    forEachRunField([&](const ColumnDescriptor& column) {
        if (!isNameColumn(column))
            return;
        const Dictionary& dictionary = (*data.dictionaries).*column.dictionary;
        for (std::size_t code = 1; code < dictionary.size(); ++code)
            visit(column, dictionary.text(Code(code)));
    });
    rewriteMetadata(data.metadata, {.mapName = [&](const ColumnDescriptor& column, const QString& name) {
                        if (isNameColumn(column))
                            visit(column, name);
                        return name;
                    }});
    for (const Host& host : data.hosts)
        visit(RunSchema::nodeList, host.name);
}

/// Replaces the id of an association or a reservation by a keyed one. Keyed ids have the top bit set and stay as they
/// are, so that a growing dataset can be anonymized repeatedly. Zero means "none".
class DatabaseIdAnonymizer {
public:
    DatabaseIdAnonymizer(const QByteArray& key, const QByteArray& purpose) : m_permutation(key, purpose) {}

    Count operator()(Count id) const
    {
        constexpr Count keyedBit = Count(1) << 31;
        return id == 0 || id >= keyedBit ? id : m_permutation.apply(id | keyedBit);
    }

private:
    KeyedPermutation m_permutation;
};

void renameFilterValues(ViewState& view, const NameMapper& mapName)
{
    for (Filter& filter : view.filters) {
        const Field* const field = findField(filter.key);
        if (!field || !field->storedColumn || !field->storedColumn->dictionary)
            continue;
        // With several clusters, nodes and partitions are `cluster/name`.
        const bool mayBeQualified =
            field->dimensionSource == DimensionSource::Node || field->storedColumn == &RunSchema::partition;
        for (QString& value : filter.values) {
            const qsizetype slashIndex = mayBeQualified ? value.indexOf(u'/') : -1;
            value = (slashIndex < 0 ? QString() : mapName(RunSchema::cluster, value.left(slashIndex)) + u'/') +
                    mapName(*field->storedColumn, value.mid(slashIndex + 1));
        }
    }
}

/// For publication, only the standard resources stay: other names identify the site, and the exact energy identifies
/// the run.
QString removeSiteResources(const QString& tres, AnonymizationLevel level)
{
    if (level != AnonymizationLevel::Publish)
        return removeLicenses(tres);
    static const QRegularExpression standardItem(
        R"(^(?:(?:cpu|mem|node|billing|(?:gres/)?(?:gpu|shard|mps))(?:[=:]|$)|\+$))",
        QRegularExpression::CaseInsensitiveOption);
    QStringList items = tres.split(u',');
    // A `+` marks the list as truncated.
    if (tres.endsWith(u'+'))
        items.back() = QStringLiteral("+");
    items.removeIf([](const QString& item) { return !item.contains(standardItem); });
    return items.join(u',');
}

/// Returns the hosts in `hostList`; none if it is malformed.
QStringList splitHostList(const QString& hostList)
{
    QStringList hosts;
    for (const std::string& host : expandHosts(hostList.toStdString()).value_or(std::vector<std::string>()))
        hosts << toQString(host);
    return hosts;
}

QString renameJobstatsNodes(const QString& text, const NameMapper& mapName)
{
    JobstatsRecord record = parseJobstatsRecord(text.toStdString());
    for (JobstatsNode& node : record.nodes) {
        if (!node.name.empty())
            node.name = mapName(RunSchema::nodeList, toQString(node.name)).toStdString();
    }
    // The original order would identify the nodes.
    std::ranges::stable_sort(record.nodes, {}, &JobstatsNode::name);
    return record.nodes.empty() ? QString() : toQString(formatJobstatsRecord(record));
}

void clearPrivateColumns(MergedRecords& records)
{
    const auto clearIfPrivate = []<class T>(const ColumnDescriptor& descriptor, Column<T>& column) {
        if (descriptor.privacyClass == PrivacyClass::Private)
            column = Column<T>(PackedIntegers(column.size(), 0, {}));
    };
    forEachRunField(clearIfPrivate, records.runs);
    forEachStepField(clearIfPrivate, records.steps);
}

} // namespace

Anonymizer::Anonymizer(const Dataset& data, AnonymizationLevel level, QByteArray key)
    : m_level(level), m_key(std::move(key)), m_pseudonyms(m_key),
      m_jobIds(data,
               level == AnonymizationLevel::Publish ? AnonymizationStage::Published : AnonymizationStage::KeyedIds,
               m_key)
{
    rejectUnmatchableSources(data, m_jobIds.keyFingerprint());
    registerNames(data);
    forEachFilterableName(data, [this](const ColumnDescriptor& column, const QString& name) {
        m_originalNames[{getPseudonymKind(column), anonymizeValue(column, name)}] = name;
    });
}

void Anonymizer::registerNames(const Dataset& data)
{
    // Sorted, so that no pseudonym depends on the load order.
    std::map<QString, QStringList> namesByKind;
    forEachFilterableName(data, [&](const ColumnDescriptor& column, const QString& name) {
        namesByKind[getPseudonymKind(column)] << name;
    });
    for (auto& [kind, names] : namesByKind)
        names.sort();

    // These kinds are also replaced inside other names. The first kind that has a name determines its replacement.
    const QSet<QString> accounts(namesByKind["account"].begin(), namesByKind["account"].end());
    for (const QString kind : {"user", "account", "group"}) {
        for (const QString& name : std::as_const(namesByKind[kind])) {
            const bool isPreservedAccount = m_level == AnonymizationLevel::Users && accounts.contains(name);
            if (name != u"root" && (kind == u"user" || !isPreservedAccount))
                m_pseudonyms.registerName(kind, name);
        }
    }
    if (m_level == AnonymizationLevel::Users) {
        for (const QString& name : std::as_const(namesByKind["user"]))
            m_pseudonyms.registerSurnames(name);
    } else if (m_level == AnonymizationLevel::Publish) {
        for (const auto& [kind, names] : namesByKind) {
            for (const QString& name : names)
                m_pseudonyms.registerName(kind, name);
        }
    }
}

bool Anonymizer::isFieldRemoved(const QString& key)
{
    const Field* const field = findField(key);
    const ColumnDescriptor* const column = field ? field->storedColumn : nullptr;
    return column && (column->privacyClass == PrivacyClass::Private ||
                      (column->privacyClass == PrivacyClass::JobId && !column->dictionary));
}

QString Anonymizer::describeRemovedFilters(const ViewState& view)
{
    QStringList titles;
    const auto collectTitle = [&](const auto& condition) {
        if (isFieldRemoved(condition.key))
            titles << getField(condition.key).title;
    };
    std::ranges::for_each(view.filters, collectTitle);
    std::ranges::for_each(view.brushes, collectTitle);
    titles.removeDuplicates();
    return titles.isEmpty() ? QString() : "Anonymized data cannot be filtered by " + titles.join(" or ");
}

QString Anonymizer::anonymizeValue(const ColumnDescriptor& column, const QString& text) const
{
    const bool isForPublication = m_level == AnonymizationLevel::Publish;
    const auto replaceNames = [&](QStringList names) {
        const QString kind = getPseudonymKind(column);
        for (QString& name : names)
            name = m_pseudonyms.getPseudonym(kind, name);
        names.sort();
        return names.join(u',');
    };
    switch (column.privacyClass) {
    case PrivacyClass::Public:
        return text;
    case PrivacyClass::JobId:
        return m_jobIds.anonymize(text);
    case PrivacyClass::Person:
        return replaceNames({text});
    case PrivacyClass::Project:
        // `root` is the top of every Slurm account tree.
        if (&column == &RunSchema::account && text == u"root")
            return text;
        return m_level == AnonymizationLevel::Users ? m_pseudonyms.scrubText(text) : replaceNames({text});
    case PrivacyClass::SiteName:
        // A pending job may list several partitions.
        return isForPublication ? replaceNames(text.split(u',')) : m_pseudonyms.scrubText(text);
    case PrivacyClass::HostList:
        return isForPublication ? replaceNames(splitHostList(text)) : m_pseudonyms.scrubHosts(text);
    case PrivacyClass::TresList:
        return removeSiteResources(text, m_level);
    case PrivacyClass::Jobstats:
        return renameJobstatsNodes(text, std::bind_front(&Anonymizer::anonymizeValue, this));
    case PrivacyClass::Private:
    case PrivacyClass::Timestamp:
    case PrivacyClass::Duration:
    case PrivacyClass::CumulativeUsage:
    case PrivacyClass::PeakUsage:
        break;
    }
    return {};
}

QString Anonymizer::deanonymizeValue(const ColumnDescriptor& column, const QString& text) const
{
    return column.privacyClass == PrivacyClass::JobId ? m_jobIds.deanonymize(text)
                                                      : m_originalNames.value({getPseudonymKind(column), text}, text);
}

std::shared_ptr<const Dataset> Anonymizer::anonymize(const Dataset& data) const
{
    const auto rewriteString = [this](const ColumnDescriptor& column, std::string_view text) {
        // Job ids depend on their run's source, so `m_jobIds` writes them.
        const bool isOmitted =
            column.privacyClass == PrivacyClass::Private || column.privacyClass == PrivacyClass::JobId;
        return isOmitted ? std::string() : anonymizeValue(column, toQString(text)).toStdString();
    };
    std::vector<Row> rows(data.size());
    std::ranges::iota(rows, 0);
    DatasetBuilder builder(data.zone);
    const MetadataRewriteRules metadataRules{.mapName = std::bind_front(&Anonymizer::anonymizeValue, this),
                                             .mapAssociationId = DatabaseIdAnonymizer(m_key, "association ids"),
                                             .mapReservationId = DatabaseIdAnonymizer(m_key, "reservation ids"),
                                             .keepsAccountAmounts = m_level != AnonymizationLevel::Publish};
    MergedRecords records = copyRecords(data, rows, builder.dictionaries(), rewriteString, metadataRules);
    if (!data.runs.reservationId.isAllUnknown())
        records.runs.reservationId = Column<Count>::generate(
            data.size(), [&](std::size_t row) { return metadataRules.mapReservationId(data.runs.reservationId[row]); });
    clearPrivateColumns(records);
    m_jobIds.writeAnonymizedIds(data, records, builder.dictionaries());
    records.coverage.clear();
    for (const auto& [cluster, coverage] : data.coverage)
        records.coverage[anonymizeValue(RunSchema::cluster, cluster)] = coverage;
    const auto anonymized = freezeCopy(std::move(builder), std::move(records), data);
    return m_level == AnonymizationLevel::Publish && !hasPublishedSource(data) ? perturbRuns(*anonymized, m_key)
                                                                               : anonymized;
}

ViewState Anonymizer::anonymize(ViewState view) const
{
    const auto isOnRemovedField = [](const auto& condition) { return isFieldRemoved(condition.key); };
    std::erase_if(view.filters, isOnRemovedField);
    std::erase_if(view.brushes, isOnRemovedField);
    renameFilterValues(view, std::bind_front(&Anonymizer::anonymizeValue, this));
    if (isFieldRemoved(view.colorBy))
        view.colorBy.clear();
    return view;
}

Site Anonymizer::anonymize(Site site) const
{
    site.applicationRules.clear();
    renameNodes(site.nodes, std::bind_front(&Anonymizer::anonymizeValue, this));
    // The order of the real names would identify the nodes.
    if (m_level == AnonymizationLevel::Publish)
        std::ranges::sort(site.nodes, {}, &Node::name);
    for (Rate& rate : site.rates)
        rate.partition = anonymizeValue(RunSchema::partition, rate.partition);
    return site;
}

WorkspaceState Anonymizer::anonymize(WorkspaceState state) const
{
    WorkspaceState anonymized{anonymize(std::move(state.site))};
    for (const PinnedCard& card : state.cards) {
        if (describeRemovedFilters(card.view).isEmpty())
            anonymized.cards.push_back({card.chartId, anonymize(card.view)});
    }
    return anonymized;
}

ViewState Anonymizer::deanonymize(ViewState view) const
{
    renameFilterValues(view, std::bind_front(&Anonymizer::deanonymizeValue, this));
    return view;
}

std::vector<Node> Anonymizer::deanonymize(std::vector<Node> nodes) const
{
    renameNodes(nodes, std::bind_front(&Anonymizer::deanonymizeValue, this));
    return nodes;
}

} // namespace corehours
