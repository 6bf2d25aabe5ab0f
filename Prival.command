#!/bin/sh
# Starts Prival from a checkout, by a double click on a Mac. Flags go to `serve`.
cd "$(dirname "$0")" || exit
export _PRIVAL_LAUNCHER=1

# The Mac's own python3 is too old, so the installers' folders come first.
PATH="/Library/Frameworks/Python.framework/Versions/Current/bin:/opt/homebrew/bin:/usr/local/bin:$PATH"
for python in python3 python3.15 python3.14 python3.13 python3.12 python3.11; do
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    exec "$python" manage.py serve "$@"
  fi
done
echo "Нужен Python 3.11 или новее. Установи его с python.org и открой этот файл снова."
echo "Prival needs Python 3.11 or newer. Install it from python.org, then open this file again."
exit 1
