#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Usage: bundle.sh PREFIX QT_PLUGIN_DIRECTORY
# Copies the runtime dependencies of the staged installation at PREFIX from Debian's packages.
set -euo pipefail
umask 022
script_directory=$(cd "$(dirname "$0")" && pwd)
prefix=$1
qt_plugin_directory=$2
library_directory=$prefix/lib/corehours
license_directory=$prefix/share/doc/corehours/third-party
bundled_files=()

# Nothing draws with OpenGL, but on Wayland Qt gives a window a title bar only if the EGL plug-in is present.
plugins=(
    iconengines/libqsvgicon.so
    imageformats/libqsvg.so
    platforminputcontexts/lib{compose,ibus}platforminputcontextplugin.so
    platforms/libq{offscreen,wayland-generic,xcb}.so
    sqldrivers/libqsql{ite,mysql}.so
    wayland-decoration-client/libbradient.so
    wayland-graphics-integration-client/libqt-plugin-wayland-egl.so
    wayland-shell-integration/libxdg-shell.so
)

# bundle_file SOURCE_PATH TARGET_PATH
bundle_file() {
    install -D -m 644 "$1" "$2"
    bundled_files+=("$1")
}

# Debian 12 lists some files under /lib and others under /usr/lib, which are the same directory.
find_owning_package() {
    local file
    file=$(realpath "$1")
    { dpkg-query -S "$file" 2>/dev/null || dpkg-query -S "${file#/usr}"; } | cut -d: -f1
}

bundle_plugins() {
    local plugin
    for plugin in "${plugins[@]}"; do
        if [[ ! -f $qt_plugin_directory/$plugin ]]; then
            echo "$qt_plugin_directory/$plugin is missing: installer/package.sh installs the required packages." >&2
            exit 1
        fi
        bundle_file "$qt_plugin_directory/$plugin" "$library_directory/plugins/$plugin"
    done
    for plugin in $(dpkg-query -L libmariadb3 | grep '/plugin/.*\.so$'); do
        bundle_file "$plugin" "$library_directory/mariadb/${plugin##*/}"
    done
    printf '[Paths]\nPrefix=.\nPlugins=plugins\n' >"$library_directory/qt.conf"
}

bundle_compose_table() {
    local file
    for file in compose.dir locale.alias en_US.UTF-8/Compose; do
        bundle_file "/usr/share/X11/locale/$file" "$library_directory/x11/$file"
    done
}

bundle_libraries() {
    local required_libraries glibc_files library
    # Prefer Debian's libraries to those of the same name that are installed with a compiler.
    local search_path=$library_directory:${qt_plugin_directory%/qt6/*}
    required_libraries=$(LD_LIBRARY_PATH=$search_path ldd "$library_directory/corehours" "${bundled_files[@]}" |
        awk '$2 == "=>" { print $3 }' | sort -u)
    glibc_files=$(dpkg-query -L libc6)
    for library in $required_libraries; do
        [[ $glibc_files == */"${library##*/}"* || -f $library_directory/${library##*/} ]] ||
            bundle_file "$library" "$library_directory/${library##*/}"
    done
    # Unlike RUNPATH, an RPATH also applies to the plug-ins and overrides the LD_LIBRARY_PATH of modules and conda.
    # shellcheck disable=SC2016
    patchelf --force-rpath --set-rpath '$ORIGIN' "$library_directory/corehours"
}

# For systems whose glibc is too old; see launcher.sh. The small libraries are for the system's name service modules.
bundle_glibc() {
    local file
    for file in $(dpkg-query -L libc6 | grep -E '/lib(c|dl|m|pthread|resolv|rt|util)\.so\.[0-9]$'); do
        bundle_file "$file" "$library_directory/glibc/${file##*/}"
    done
    # Qt treats the dynamic loader as the executable, so the loader gets the program's name and a qt.conf.
    install "$(patchelf --print-interpreter "$library_directory/corehours")" "$library_directory/glibc/corehours"
    printf '[Paths]\nPrefix=..\nPlugins=plugins\n' >"$library_directory/glibc/qt.conf"
}

bundle_licenses() {
    local packages file package
    packages=$(for file in "${bundled_files[@]}"; do find_owning_package "$file" || exit; done | sort -u)
    for package in $packages; do
        install -D -m 644 "/usr/share/doc/$package/copyright" "$license_directory/$package.copyright"
    done
    cp -rL /usr/share/common-licenses "$license_directory/"
    {
        echo "Except for those in ../LICENSE.GCC, the libraries are unchanged files of these Debian packages."
        echo "Each line ends with the command that downloads the source."
        # shellcheck disable=SC2016,SC2086
        dpkg-query -W -f '${Package} ${Version}: apt-get source ${source:Package}=${source:Version}\n' $packages
    } >"$license_directory/SOURCES"
}

find_min_glibc_version() {
    find "$library_directory" -type f \( -name '*.so*' -o -name corehours \) -exec objdump -p {} + |
        grep -oP ' GLIBC_\K[0-9.]+' | sort -V | tail -n 1
}

mkdir -p "$library_directory"
mv "$prefix/bin/corehours" "$library_directory/"
bundle_plugins
bundle_libraries
min_glibc_version=$(find_min_glibc_version)
bundle_glibc
bundle_compose_table
bundle_licenses
sed "s/@GLIBC@/$min_glibc_version/" "$script_directory/launcher.sh" | install -m 755 /dev/stdin "$prefix/bin/corehours"
install -m 644 "$script_directory/fonts.conf" "$library_directory/"
install -m 755 "$script_directory/add-to-desktop" "$prefix/"
echo "The tarball uses the system's glibc if its version is at least $min_glibc_version, and otherwise its own."
