#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Usage: tests/run.sh [PRESET [model]]
# Installs missing packages, builds with warnings as errors and runs the tests. Without arguments, uses the release
# preset and also runs tests/lint.sh. With `model`, builds and runs only the suites in tests/model.
set -euo pipefail
source "$(dirname "$0")/../installer/common.sh"
preset=${1:-release}
cd "$root"

build_options=()
test_options=()
case ${2-} in
"") ;;
model) build_options=(--target model_tests) test_options=(--label-regex '^model$') ;;
*) echo "Invalid second argument '$2': expected model." >&2 && exit 2 ;;
esac

install_packages build test lint
# Sanitizer instrumentation causes false-positive GCC warnings.
warnings_as_errors=$([[ $preset == ?san ]] && echo OFF || echo ON)
configure_preset "$preset" -DBUILD_TESTING=ON -DCMAKE_COMPILE_WARNING_AS_ERROR="$warnings_as_errors"
cmake --build --preset "$preset" --parallel "$(nproc)" "${build_options[@]}"
ctest --preset "$preset" --parallel "$(nproc)" "${test_options[@]}"
if (($# == 0)); then
    tests/lint.sh
fi
