"""The floor: a bare ASGI broadcast under the same daphne, with no Django, sign-in or database.

`python -m benchmarks.floor PORT SAMPLE` answers any POST under a campaign's address by sending that campaign's
sockets the frames in SAMPLE, which were recorded from Prival, and then the recorded reply.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

from daphne.server import Server

from benchmarks.processes import HOST
from prival.server.runtime import BACKLOG, DAPHNE_OPTIONS, settle_interpreter


class Floor:
    def __init__(self, gm_frame: str, player_frame: str, reply: str) -> None:
        self.gm_frame, self.player_frame, self.reply = gm_frame, player_frame, bytes.fromhex(reply)
        self.rooms: dict[str, dict[Any, str]] = defaultdict(dict)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        room = self.rooms[scope["path"].split("/")[2]]
        await receive()
        if scope["type"] == "http":
            for push, frame in room.items():
                await push({"type": "websocket.send", "text": frame})
            headers = [(b"content-length", b"%d" % len(self.reply))]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            await send({"type": "http.response.body", "body": self.reply})
            return
        await send({"type": "websocket.accept"})
        await send({"type": "websocket.send", "text": "{}"})
        room[send] = self.gm_frame if b"role=gm" in scope["query_string"] else self.player_frame
        while (await receive())["type"] != "websocket.disconnect":
            await send({"type": "websocket.send", "text": "{}"})
        del room[send]


if __name__ == "__main__":
    floor = Floor(**json.loads(Path(sys.argv[2]).read_text()))
    server = Server(floor, [f"tcp:port={sys.argv[1]}:interface={HOST}:backlog={BACKLOG}"], **DAPHNE_OPTIONS)
    settle_interpreter()
    server.run()
