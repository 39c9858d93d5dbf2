#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Installs missing packages, builds Corehours and starts it with the given arguments.
set -euo pipefail
source "$(dirname "$0")/common.sh"

install_packages build
# The build must not use the program's standard input or output.
{
    [[ -f $root/build/release/build.ninja ]] || configure_preset release -DBUILD_TESTING=OFF
    cmake --build "$root/build/release" --target corehours --parallel "$(nproc)"
} </dev/null >&2
exec "$root/build/release/corehours" "$@"
