// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/formats/reader.h"

// Readers for files that describe a cluster's accounts, limits and scheduling. Each pair of functions is a FileFormat.
namespace corehours {

/// `sacctmgr show assoc`.
bool isAssociationList(std::string_view head);
void readAssociationList(ByteStream& bytes, const ReadContext& context);

/// `sacctmgr show qos`.
bool isQosList(std::string_view head);
void readQosList(ByteStream& bytes, const ReadContext& context);

/// `sacctmgr show reservation`.
bool isReservationList(std::string_view head);
void readReservationList(ByteStream& bytes, const ReadContext& context);

/// sshare's output.
bool isShareList(std::string_view head);
void readShareList(ByteStream& bytes, const ReadContext& context);

/// `scontrol show config`.
bool isScontrolConfig(std::string_view head);
void readScontrolConfig(ByteStream& bytes, const ReadContext& context);

/// `scontrol show partition`, with or without `-o`.
bool isScontrolPartitions(std::string_view head);
void readScontrolPartitions(ByteStream& bytes, const ReadContext& context);

/// `sacct --version`.
bool isSlurmVersion(std::string_view head);
void readSlurmVersion(ByteStream& bytes, const ReadContext& context);

} // namespace corehours
