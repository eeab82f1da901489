#!/bin/sh
# Adds the folder that this script is in to the desktop's menu of applications, for this user.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
mkdir -p "$menu"
{
    grep -v -e '^Exec=' -e '^Icon=' "$here/normviz.desktop"
    printf 'Exec="%s/normviz-window" %%f\nIcon=%s/icon.png\n' "$here" "$here"
} >"$menu/normviz.desktop"
