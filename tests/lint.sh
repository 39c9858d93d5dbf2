#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Usage: tests/lint.sh [--fast]
# Checks formatting, SPDX lines, shell scripts, the layer order and test seeds. Then, unless --fast is given, runs
# clang-tidy, which requires a built build/release.
set -euo pipefail
source "$(dirname "$0")/../installer/common.sh"
cd "$root"

# list_files FIND_EXPRESSION...: prints the matching files, one per line, except test data.
list_files() {
    find CMakeLists.txt .ci app installer model resources tests views -path tests/data -prune -o -type f \( "$@" \) -print
}
mapfile -t cpp_files < <(list_files -name '*.cpp' -o -name '*.h')
mapfile -t shell_files < <(list_files -name '*.sh' -o -name '*.bash' -o -path .ci/run -o -name add-to-desktop)
mapfile -t cmake_and_python_files < <(list_files -name CMakeLists.txt -o -name '*.cmake' -o -name '*.py')

clang-format-22 --dry-run --Werror "${cpp_files[@]}"
shellcheck --external-sources --source-path=SCRIPTDIR "${shell_files[@]}"

# fail_on_output MESSAGE: if standard input is not empty, prints it and MESSAGE, and fails.
fail_on_output() {
    if grep . >&2; then
        echo "$1" >&2
        return 1
    fi
}

# forbid_includes DIRECTORY PATTERN [GREP_OPTION...]: fails if a file in DIRECTORY includes a path that starts with
# PATTERN. The linker cannot detect a dependency on inline code.
forbid_includes() {
    fail_on_output "These includes violate the layer order; see docs/architecture.md." \
        < <(grep -rnE "#include [\"<]($2)" "$1" "${@:3}")
}
later_layers='tests/'
for layer in app views/{window,pages,dialogs,widgets,render} model/{document,presentation,analysis,query,sources,data,support,slurm}; do
    forbid_includes "$layer" "$later_layers"
    later_layers+="|$layer/"
done
forbid_includes app 'views/(widgets|dialogs|pages|window)/' --exclude=window_command.cpp
forbid_includes views 'QtCharts|QChart' --exclude=qt_series.cpp

fail_on_output "These random generators ignore COREHOURS_TEST_SEED; seed them with test::deriveSeed()." \
    < <(grep -rnE '(QRandomGenerator(64)?|mt19937(_64)?)( \w+)?[({;]|QRandomGenerator(64)?::(global|system)|random_device' \
        tests --include='*.cpp' --include='*.h' | grep -v deriveSeed)

spdx_line='SPDX-License-Identifier: GPL-3.0-or-later'
fail_on_output "These files lack the comment line '$spdx_line'." \
    < <(grep -LxE "(//|#) $spdx_line" "${cpp_files[@]}" "${shell_files[@]}" "${cmake_and_python_files[@]}")

if [[ ${1-} != --fast ]]; then
    mapfile -t compiler_options < <(print_gcc_library_options)
    # GCC has already reported warnings, and clang would add those in Debian's headers.
    compiler_options+=(-w)
    # The entries are unity files, so Qt's headers are parsed once per batch of sources.
    sed -nE 's/^ *"file": "(.*)",?$/\1/p' build/release/compile_commands.json | grep -vE '_autogen/|/qrc_' |
        xargs -d '\n' -P "$(nproc)" -n 1 clang-tidy-22 -p build/release --quiet "${compiler_options[@]/#/--extra-arg=}"
fi
echo "Lint passed."
