"""Just enough HTTP/1.1. A client's own work is counted on both sides of a ratio, so a heavy one would flatter it."""

import asyncio
import gzip
from dataclasses import dataclass
from time import monotonic

from benchmarks.processes import HOST

PATIENCE = 60  # seconds, for any one answer
LONGEST_IDLE = 40  # seconds; the server hangs up at 60, and a request sent just then would be lost


@dataclass(frozen=True)
class Reply:
    status: int
    body: bytes  # as sent
    is_gzipped: bool

    @property
    def text(self) -> str:
        return (gzip.decompress(self.body) if self.is_gzipped else self.body).decode()


class Connection:
    """Kept open between requests, as a browser does. Every failure is an OSError."""

    def __init__(self, port: int) -> None:
        self.port = port
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._used_at = 0.0

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
            self._streams = None

    async def request(self, method: str, path: str, headers: dict[str, str], body: bytes = b"") -> Reply:
        headers = {"Host": f"{HOST}:{self.port}", "Content-Length": str(len(body)), **headers}
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        try:
            async with asyncio.timeout(PATIENCE):
                if self._streams is None or self._streams[0].at_eof() or monotonic() - self._used_at > LONGEST_IDLE:
                    self.close()
                    self._streams = await asyncio.open_connection(HOST, self.port)
                reader, writer = self._streams
                self._used_at = monotonic()
                writer.write(f"{method} {path} HTTP/1.1\r\n{head}\r\n".encode() + body)
                return await _read_reply(reader)
        except (OSError, EOFError) as error:
            self.close()
            raise ConnectionError(f"{method} {path}: {error!r}") from error


async def _read_reply(reader: asyncio.StreamReader) -> Reply:
    first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").lower().strip().split("\r\n")
    headers = {name: value for name, _, value in (line.partition(": ") for line in lines)}
    body = await reader.readexactly(int(headers.get("content-length", 0)))
    while headers.get("transfer-encoding") == "chunked":
        size = int(await reader.readuntil(b"\r\n"), 16)
        body += (await reader.readexactly(size + 2))[:size]
        if not size:
            break
    return Reply(int(first.split()[1]), body, headers.get("content-encoding") == "gzip")
