#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Usage: add_runtime.sh PREFIX COMPILER
# Copies GCC's runtime libraries, which are newer than Debian 12's, into the staged installation at PREFIX. Qt uses the
# same copies, so the process loads only one C++ library.
set -euo pipefail
umask 022
prefix=$1
compiler=$2
library_directory=$prefix/lib/corehours

for library in libstdc++.so.6 libgcc_s.so.1; do
    install -D -m 644 "$("$compiler" -print-file-name=$library)" "$library_directory/$library"
    strip --strip-unneeded --remove-section=.comment "$library_directory/$library"
    patchelf --remove-rpath "$library_directory/$library"
done
# shellcheck disable=SC2016
patchelf --set-rpath '$ORIGIN/../lib/corehours' "$prefix/bin/corehours"

cat >"$prefix/share/doc/corehours/LICENSE.GCC" <<END
libstdc++ and libgcc_s are those of GCC $("$compiler" -dumpfullversion), copyright the Free Software
Foundation. They are under the GNU General Public License, version 3, with the
GCC Runtime Library Exception. Their source is at https://gcc.gnu.org.

END
