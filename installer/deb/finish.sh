#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Usage: finish.sh PREFIX VERSION MAINTAINER
# Adds the files that Debian Policy requires to the staged installation at PREFIX.
set -euo pipefail
umask 022
prefix=$1
version=$2
maintainer=$3
doc_directory=$prefix/share/doc/corehours

cat "$(dirname "$0")/copyright" "$doc_directory"/LICENSE.{GCC,Inter} >"$doc_directory/copyright"
rm "$doc_directory"/LICENSE{,.GCC,.Inter}
cat >"$doc_directory/changelog" <<END
corehours ($version) stable; urgency=medium

  * Release $version.

 -- $maintainer  $(date -u -R ${SOURCE_DATE_EPOCH:+-d "@$SOURCE_DATE_EPOCH"})
END
gzip -9n "$doc_directory/changelog" "$prefix/share/man/man1/corehours.1"
