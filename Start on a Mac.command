#!/bin/sh
script="$(dirname "$0")/Start on Linux.sh"
[ -f "$script" ] && exec sh "$script" "$@"
echo "This is still inside the zip. Unpack the zip, and start it from the new folder."
echo "Press Enter to close this window."
read -r _
exit 1
