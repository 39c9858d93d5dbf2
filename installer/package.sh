#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Installs missing packages, builds Corehours, and creates the .deb and the tarball in build/release.
set -euo pipefail
source "$(dirname "$0")/common.sh"

install_packages package
"$root/installer/run.sh" --version
cd "$root/build/release"
cpack "$@"
