"""Whether a person is at this computer, and their language. manage.py imports it before anything is installed."""

import ctypes
import locale
import os
import sys


def terminal_language() -> str:
    """English in a pipe or a log, since programs read those."""
    if not sys.stdout.isatty():
        return "en"
    chosen = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG") or ""
    if sys.platform == "win32" and not chosen:
        chosen = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return "ru" if chosen.startswith("ru") else "en"


def is_at_desktop() -> bool:
    if not sys.stdout.isatty() or "SSH_CONNECTION" in os.environ:
        return False
    return sys.platform in ("win32", "darwin") or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
