"""Settings, root URLs, the server and the command line. No game logic."""

__version__ = "1.1.0"
