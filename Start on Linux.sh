#!/bin/sh
# Finds a Python or fetches one, on a Mac too. Everything else is in run.py.
cd "$(dirname "$0")" || exit

if [ ! -t 0 ] && [ "$DISPLAY$WAYLAND_DISPLAY" ]; then # some desktops give a script no window
  for terminal in "x-terminal-emulator -e" "gnome-terminal --" "ptyxis --" "konsole -e" "xterm -e"; do
    command -v "${terminal% *}" >/dev/null && exec $terminal sh "./${0##*/}" "$@"
  done
fi

stop() {
  printf '\n%s\nPress Enter to close this window.\n' "$1"
  read -r _
  exit 1
}

[ -f run.py ] || stop "This is still inside the zip. Unpack the zip, and start it from the new folder."

python=
for each in .venv/bin/python python3.13 python3.12 python3.14 python3.11 python3; do
  # A Mac's own python3 is too old, and would ask to install Xcode's tools.
  [ "$(uname) $(command -v $each)" = "Darwin /usr/bin/python3" ] && continue
  $each run.py suits 2>/dev/null && python=$each && break
done

if [ ! "$python" ]; then
  echo "farklecam needs Python, and this computer has none that will do. It can fetch one just for you,"
  printf 'with a program called uv, from astral.sh. Type y and press Enter to do that: '
  read -r answer
  case $answer in [yY]*) ;; *) stop "Nothing was fetched. You can also get Python from python.org." ;; esac
  installer=https://astral.sh/uv/install.sh
  [ -x .uv/uv ] || { curl -LsSf $installer || wget -qO- $installer; } | UV_UNMANAGED_INSTALL="$PWD/.uv" sh
  [ -x .uv/uv ] || stop "That could not be fetched. Check that this computer is on the internet, and start again."
  python=".uv/uv run --managed-python --python 3.13"
fi

$python run.py double-click "$@" || stop "farklecam has stopped. The lines above say why."
