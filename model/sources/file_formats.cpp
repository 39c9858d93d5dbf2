// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/sources/file_formats.h"

#include "model/sources/formats/jobcomp/jobcomp_log.h"
#include "model/sources/formats/nodes/cluster_files.h"
#include "model/sources/formats/policy/policy_files.h"
#include "model/sources/formats/sacct_json/sacct_json.h"
#include "model/sources/formats/sacct_text/sacct_text.h"
#include "model/sources/formats/slurmdbd/dump_format.h"

#include <algorithm>

namespace corehours {
namespace {

/// The first matching format reads the file. sacct text is last, because other tables share its column names.
const FileFormat fileFormats[] = {
    {isSlurmdbdDump, readSlurmdbdDump},
    {isJobcompLog, readJobcompLog},
    {isSacctJson, readSacctJson},
    {isNodesJson, readNodesJson},
    {isScontrolNodes, readScontrolNodes},
    {isScontrolPartitions, readScontrolPartitions},
    {isScontrolConfig, readScontrolConfig},
    {isSlurmConf, readSlurmConf},
    {isSlurmVersion, readSlurmVersion},
    {isSinfo, readSinfo},
    {isReservationList, readReservationList},
    {isEventList, readEventList},
    {isShareList, readShareList},
    {isAssociationList, readAssociationList},
    {isQosList, readQosList},
    {isSacctText, readSacctText},
};

} // namespace

const FileFormat* findFileFormat(std::string_view head)
{
    const auto format = std::ranges::find_if(fileFormats, [head](const FileFormat& f) { return f.matches(head); });
    return format == std::end(fileFormats) ? nullptr : format;
}

} // namespace corehours
