# SPDX-License-Identifier: GPL-3.0-or-later
# shellcheck shell=bash
# Functions shared by the build, test and packaging scripts.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# install_packages GROUP...: installs the missing packages of these groups in packages.txt.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "apt-get was not found; install the equivalents of the packages in installer/packages.txt manually." >&2
        return
    fi
    local group package missing_packages=() sudo_prefix=()
    while read -r group package; do
        if [[ " $* " == *" $group "* && $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
            missing_packages+=("$package")
        fi
    done <"$root/installer/packages.txt"
    ((${#missing_packages[@]} > 0)) || return 0
    ((EUID == 0)) || sudo_prefix=(sudo)
    echo "Installing${sudo_prefix:+ with sudo}: ${missing_packages[*]}" >&2
    "${sudo_prefix[@]}" apt-get update -qq </dev/null >&2
    "${sudo_prefix[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing_packages[@]}" </dev/null >&2
}

# configure_preset PRESET [CMAKE_OPTION...]
configure_preset() {
    if ! command -v cmake >/dev/null; then
        echo "cmake was not found. Corehours requires CMake 4.4 and GCC 16; see docs/installing.md." >&2
        exit 1
    fi
    cmake -S "$root" --preset "$@" -DCMAKE_CXX_COMPILER_LAUNCHER="$(command -v ccache || true)" --log-level=WARNING
}

# Prints the options, one per line, that make clang use GCC's standard library instead of the system's older one.
print_gcc_library_options() {
    echo -nostdinc++
    "${CXX:-c++}" -E -v -x c++ /dev/null 2>&1 | sed -nE 's|^ (/[^ ]*/c\+\+(/[^ ]*)?)$|-isystem\1|p'
}
