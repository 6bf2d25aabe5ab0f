"""Sends a file to the browser piece by piece."""

from collections.abc import AsyncIterator
from typing import IO

from asgiref.sync import sync_to_async
from django.http import FileResponse


class StreamedFile(FileResponse):
    """Under ASGI, Django would read the whole of an ordinary `FileResponse` into memory before sending any."""

    block_size = 256 * 1024

    async def __aiter__(self) -> AsyncIterator[bytes]:
        pieces = iter(self)
        read = sync_to_async(lambda: next(pieces, None), thread_sensitive=False)
        while (piece := await read()) is not None:
            yield piece


def download(file: IO[bytes], filename: str, content_type: str) -> FileResponse:
    """Sends the file from its start and then closes it. The name may hold a user's text."""
    file.seek(0)
    name = "".join(char if char.isprintable() and char not in '\\/:*?"<>|' else "_" for char in filename)
    return StreamedFile(file, as_attachment=True, filename=name, content_type=content_type)
