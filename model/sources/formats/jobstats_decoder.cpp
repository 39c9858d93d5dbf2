// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/formats/jobstats_decoder.h"

#include "model/data/jobstats.h"
#include "model/slurm/host_list.h"

#include <QByteArray>

#include <simdjson.h>
#include <zlib.h>

#include <cmath>
#include <expected>

namespace corehours {
namespace {

using JobstatsJson = simdjson::simdjson_result<simdjson::dom::element>;

/// Returns `json` × `scale`. Unknown unless `json` is a number from 0 to `maxValue`.
template <class T>
T readJobstatsNumber(const JobstatsJson& json, double maxValue, double scale = 1)
{
    double value = 0;
    const bool isValid = json.get(value) == simdjson::SUCCESS && value >= 0 && value <= maxValue;
    return isValid ? T(std::llround(value * scale)) : unknown<T>;
}

Bytes readJobstatsBytes(const JobstatsJson& json)
{
    return readJobstatsNumber<Bytes>(json, 1e15);
}

/// Calls `visit(gpu, value)` for each entry of `json`, a map by GPU number.
template <class Visit>
void forEachJobstatsGpu(const JobstatsJson& json, Visit visit)
{
    // Keys are looked up linearly, so the size needs a limit.
    constexpr std::size_t maxGpusPerNode = 256;
    if (simdjson::dom::object gpus; json.get(gpus) == simdjson::SUCCESS && gpus.size() <= maxGpusPerNode) {
        for (auto [gpu, value] : gpus)
            visit(gpu, JobstatsJson(simdjson::dom::element(value)));
    }
}

JobstatsNode readJobstatsNode(simdjson::dom::element json)
{
    JobstatsNode node = {.cpuCount = readJobstatsNumber<Count>(json["cpus"], 1e6),
                         .usedCpu = readJobstatsNumber<Micros>(json["total_time"], 1e12, microsPerSecond),
                         .memoryLimit = readJobstatsBytes(json["total_memory"]),
                         .peakMemory = readJobstatsBytes(json["used_memory"])};

    Count gpuCount = 0, utilizationSum = 0;
    forEachJobstatsGpu(json["gpu_utilization"], [&](std::string_view, const JobstatsJson& percent) {
        if (const auto utilization = readJobstatsNumber<Count>(percent, 100, partsPerMillion / 100.0);
            isKnown(utilization)) {
            utilizationSum += utilization;
            ++gpuCount;
        }
    });
    if (gpuCount > 0) {
        node.measuredGpuCount = gpuCount;
        node.meanGpuUtilization = (utilizationSum + gpuCount / 2) / gpuCount;
    }

    const JobstatsJson capacities = json["gpu_total_memory"];
    bool areCapacitiesKnown = true;
    forEachJobstatsGpu(json["gpu_used_memory"], [&](std::string_view gpu, const JobstatsJson& bytes) {
        if (const Bytes usedBytes = readJobstatsBytes(bytes); isKnown(usedBytes)) {
            const Bytes capacity = readJobstatsBytes(capacities[gpu]);
            areCapacitiesKnown = areCapacitiesKnown && isKnown(capacity);
            node.gpuMemory = sumKnown(node.gpuMemory, usedBytes);
            node.gpuMemoryCapacity = areCapacitiesKnown ? sumKnown(node.gpuMemoryCapacity, capacity) : unknown<Bytes>;
        }
    });
    return node;
}

std::string_view removeDomain(std::string_view host)
{
    return host.substr(0, host.find('.'));
}

/// Gives each of `nodes` the name in `nodeList` that matches its key in `json`. Either name may be fully qualified.
void assignNodeNames(std::vector<JobstatsNode>& nodes, simdjson::dom::object json, std::string_view nodeList)
{
    if (nodes.size() == 1 || countHosts(nodeList) != nodes.size())
        return;
    const std::vector<std::string> hosts = expandHosts(nodeList).value_or(std::vector<std::string>());
    absl::flat_hash_map<std::string_view, std::string_view> hostByName;
    for (const std::string& host : hosts) {
        hostByName.try_emplace(removeDomain(host), host);
        hostByName[host] = host;
    }
    for (auto node = nodes.begin(); const auto [name, metrics] : json) {
        if (const auto found = hostByName.find(hostByName.contains(name) ? name : removeDomain(name));
            found != hostByName.end())
            node->name = found->second;
        ++node;
    }
}

} // namespace

class JobstatsDecoder::Unpacker {
public:
    Unpacker()
    {
        constexpr int gzipFormat = 16;
        if (inflateInit2(&m_zlib, gzipFormat + MAX_WBITS) != Z_OK)
            throw std::bad_alloc();
    }
    ~Unpacker() { inflateEnd(&m_zlib); }
    Q_DISABLE_COPY_MOVE(Unpacker)

    /// Returns the record's JSON, which is valid until the next call, or the marker of its defect.
    std::expected<simdjson::dom::element, std::string_view> unpack(std::string_view base64)
    {
        auto gzip = QByteArray::fromBase64Encoding(QByteArray(base64.data(), qsizetype(base64.size())),
                                                   QByteArray::AbortOnBase64DecodingErrors);
        if (!gzip)
            return std::unexpected(damagedJobstatsMarker);
        inflateReset(&m_zlib);
        m_zlib.next_in = reinterpret_cast<Bytef*>(gzip.decoded.data());
        m_zlib.avail_in = uInt(gzip.decoded.size());
        m_zlib.next_out = reinterpret_cast<Bytef*>(m_json.get());
        m_zlib.avail_out = uInt(maxJobstatsJsonSize + 1);
        const int status = inflate(&m_zlib, Z_FINISH);
        if (m_zlib.avail_out == 0)
            return std::unexpected(oversizedJobstatsMarker);
        std::fill_n(m_json.get() + m_zlib.total_out, simdjson::SIMDJSON_PADDING, ' ');
        simdjson::dom::element json;
        if (status != Z_STREAM_END ||
            m_parser.parse(m_json.get(), m_zlib.total_out, false).get(json) != simdjson::SUCCESS)
            return std::unexpected(damagedJobstatsMarker);
        return json;
    }

private:
    z_stream m_zlib = {};
    std::unique_ptr<char[]> m_json =
        std::make_unique_for_overwrite<char[]>(maxJobstatsJsonSize + simdjson::SIMDJSON_PADDING);
    simdjson::dom::parser m_parser;
};

JobstatsDecoder::JobstatsDecoder(Dictionary& records) : m_records(records) {}
JobstatsDecoder::JobstatsDecoder(JobstatsDecoder&&) noexcept = default;
JobstatsDecoder::~JobstatsDecoder() = default;

Code JobstatsDecoder::decodePayload(std::string_view payload, std::string_view nodeList)
{
    // An administrator may have appended a remark.
    payload = {payload.begin(), std::ranges::find_if(payload, [](unsigned char byte) { return byte <= ' '; })};
    if (payload == "Short" || payload == "None")
        return Code::None;
    if (!m_unpacker)
        m_unpacker = std::make_unique<Unpacker>();
    const auto json = m_unpacker->unpack(payload);
    simdjson::dom::object nodes;
    if (!json || (*json)["nodes"].get(nodes) != simdjson::SUCCESS)
        return m_records.intern(json.error_or(damagedJobstatsMarker));

    JobstatsRecord record = {readJobstatsNumber<Seconds>((*json)["total_time"], 1e9)};
    for (const auto [name, metrics] : nodes)
        record.nodes.push_back(readJobstatsNode(metrics));
    if (record.nodes.empty())
        return Code::None;
    assignNodeNames(record.nodes, nodes, nodeList);
    return m_records.intern(formatJobstatsRecord(record));
}

} // namespace corehours
