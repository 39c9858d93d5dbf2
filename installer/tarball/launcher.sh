#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Starts Corehours with its bundled libraries. Works from any directory and through symbolic links.
script_path=$(readlink -f -- "$0")
library_directory=${script_path%/*/*}/lib/corehours

# Plug-ins of another Qt installation are incompatible with the bundled Qt.
unset QT_PLUGIN_PATH QT_QPA_PLATFORM_PLUGIN_PATH
export MARIADB_PLUGIN_DIR="$library_directory/mariadb"

# Defaults for systems without a desktop. The keymap comes from the display server, but Qt on Wayland crashes if the XKB
# directory is missing.
[ -e /etc/fonts/fonts.conf ] || export FONTCONFIG_FILE="${FONTCONFIG_FILE:-$library_directory/fonts.conf}"
[ -d /usr/share/X11/locale ] || export XLOCALEDIR="${XLOCALEDIR:-$library_directory/x11}"
[ -d /usr/share/X11/xkb ] || export XKB_CONFIG_ROOT="${XKB_CONFIG_ROOT:-$library_directory/x11}"

# Prefer X11: on Wayland the title bar requires the system's EGL driver, which may not match the bundled libraries.
[ -z "$DISPLAY" ] || export QT_QPA_PLATFORM="${QT_QPA_PLATFORM:-xcb;wayland}"

# Prefer the system's glibc if it is new enough: it receives updates and matches the system's NSS modules.
if printf '%s\n' "glibc @GLIBC@" "$(getconf GNU_LIBC_VERSION 2>/dev/null)" | sort -C -V; then
    exec "$library_directory/corehours" "$@"
fi
exec "$library_directory/glibc/corehours" --library-path "$library_directory/glibc" \
    "$library_directory/corehours" "$@"
