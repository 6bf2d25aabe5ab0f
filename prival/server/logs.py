import logging
import re
from typing import Any

from django.db import OperationalError

SECRET_LINK = re.compile(r"((?:/|%2F)(?:join|link|wall|demo)(?:/|%2F))[\w-]{12,}", re.IGNORECASE)


class Formatter(logging.Formatter):
    """A link is a key, so no log holds one."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRET_LINK.sub(r"\1***", super().format(record))

    def formatException(self, ei: Any) -> str:
        # An outage fails every request alike, and its cause is not in the traceback.
        return f"The database failed: {ei[1]}" if isinstance(ei[1], OperationalError) else super().formatException(ei)
