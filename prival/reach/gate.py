"""Puts the host's choice into effect in the running server, and notes who has come in by it."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from django.utils import timezone

from campaigns import address
from prival.reach.choice import Choice, Way, remember, remembered


class Listener(Protocol):
    """The server. A view reaches its methods through `in_own_thread`."""

    @property
    def port_number(self) -> int: ...
    def listen_also_on(self, interface: str) -> None: ...
    def drop_sockets(self) -> None: ...
    def in_own_thread(self, work: Callable[[], None]) -> None: ...


@dataclass
class Visits:
    """Since the choice was made, or since the start."""

    last_at: datetime | None = None
    had_socket: bool = False


class Gate:
    def __init__(self) -> None:
        self.server: Listener | None = None  # stays None where flags or the environment decide
        self.choice = Choice()
        self.visits = Visits()
        self.is_lost = False  # the remembered network address could not be listened on
        self._changing = threading.Lock()

    @property
    def tunnel(self) -> str:
        return self.choice.tunnel if self.choice.way == Way.TUNNEL else ""

    def attach(self, server: Listener) -> None:
        """At the start. On another network the machine stays closed, and does not pick an address by itself."""
        self.server, choice = server, remembered()
        try:
            self._switch(choice)
        except OSError:
            self.choice, self.is_lost = choice, True

    def choose(self, choice: Choice) -> bool:
        """From a view. Says whether anything changed. After an OSError nothing has."""
        assert self.server is not None
        with self._changing:
            if choice == self.choice and not self.is_lost:
                return False
            before = self.choice
            remember(choice)
            try:
                self.server.in_own_thread(lambda: self._switch(choice))
            except OSError:
                remember(before)
                raise
            return True

    def _switch(self, choice: Choice) -> None:
        assert self.server is not None
        self.server.listen_also_on(choice.address if choice.way == Way.NETWORK else "")
        address.share(choice.url(self.server.port_number))
        self.choice, self.visits, self.is_lost = choice, Visits(), False
        self.server.drop_sockets()  # each must come in anew, and those of a closed way cannot

    def note_visit(self, *, is_socket: bool) -> None:
        self.visits.last_at = timezone.now()
        self.visits.had_socket |= is_socket


gate = Gate()
