"""Measures the real server over loopback. It reads /proc and Debian's folders, so it runs on Linux."""
