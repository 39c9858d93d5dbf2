# SPDX-License-Identifier: GPL-3.0-or-later
# shellcheck shell=bash
# Bash completion for corehours. `corehours --complete` lists the commands, options, keys and charts.
_corehours() {
    local line=${COMP_LINE:0:COMP_POINT} words
    read -ra words <<<"$line"
    [[ $line != *[[:space:]] ]] || words+=("")
    mapfile -t COMPREPLY < <("${1/#\~/$HOME}" --complete "${words[@]:1}" 2>/dev/null)

    # Bash replaces only $2, the part of the word after its last = or :.
    local prefix=${words[-1]%"$2"}
    COMPREPLY=("${COMPREPLY[@]#"$prefix"}")
    [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace

    # The first word is a command or a file.
    if ((${#words[@]} == 2 && ${#COMPREPLY[@]} > 0)); then
        compopt -o filenames
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
    fi
}
complete -o default -F _corehours corehours
