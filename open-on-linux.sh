#!/bin/sh
# Opens Wartable on Linux, and on a Mac through open-on-mac.command. scripts/start.py does the work.
cd "$(dirname "$0")" || exit 1

# A file manager may run this with no window, in which nothing could be read and the table could not be closed.
if [ $# = 0 ] && [ ! -t 0 ] && [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
  for terminal in "x-terminal-emulator -e" "gnome-terminal --" "ptyxis --" "konsole -e" "xfce4-terminal -x" "xterm -e"; do
    command -v "${terminal% *}" >/dev/null && exec $terminal sh "$PWD/open-on-linux.sh"
  done
fi

wait_to_be_read() {
  printf '\nPress Enter to close this window. '
  read -r _
  exit "$1"
}

# Plain python3 comes last, since on a Mac it may be Apple's, which is too old and asks to install more.
for python in python3.15 python3.14 python3.13 python3.12 python3.11 python3; do
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    "$python" scripts/start.py "$@" || wait_to_be_read $?
    exit 0
  fi
done

echo "Wartable needs Python 3.11 or later, which is free, and is not on this computer."
echo "Get it from https://www.python.org/downloads/ or, on Linux, from your system's software store."
echo "Then start Wartable again."
wait_to_be_read 1
