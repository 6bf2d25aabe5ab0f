"""Sends a file to the browser piece by piece."""

from typing import IO

from django.http import FileResponse


class StreamedFile(FileResponse):
    block_size = 256 * 1024  # each piece crosses from a worker's thread to the server's loop


def download(file: IO[bytes], filename: str, content_type: str) -> FileResponse:
    """Sends the file from its start and then closes it. The name may hold a user's text."""
    file.seek(0)
    name = "".join(char if char.isprintable() and char not in '\\/:*?"<>|' else "_" for char in filename)
    return StreamedFile(file, as_attachment=True, filename=name, content_type=content_type)
