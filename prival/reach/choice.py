"""The host's choice. It is a file beside the database, so that no backup carries it to another machine."""

import logging
from enum import StrEnum
from ipaddress import IPv4Address
from pathlib import Path
from typing import Self

from django.conf import settings
from pydantic import BaseModel, ValidationError, model_validator

from prival.datadir import write_whole
from prival.environment import origin_of

logger = logging.getLogger(__name__)


class Way(StrEnum):
    COMPUTER = "computer"
    NETWORK = "network"
    TUNNEL = "tunnel"


class Choice(BaseModel, frozen=True):
    way: Way = Way.COMPUTER
    address: str = ""  # this machine's, on the home network
    tunnel: str = ""  # kept under the other ways too, for the next evening

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.way == Way.NETWORK and IPv4Address(self.address).is_unspecified:
            raise ValueError(self.address)
        if (self.tunnel or self.way == Way.TUNNEL) and origin_of(self.tunnel) != self.tunnel:
            raise ValueError(self.tunnel)
        return self

    def url(self, port: int) -> str:
        """What players open."""
        network = f"http://{self.address}" + ("" if port == 80 else f":{port}")
        return {Way.COMPUTER: "", Way.NETWORK: network, Way.TUNNEL: self.tunnel}[self.way]


def _file() -> Path:
    return Path(settings.DATA_DIR, "reach.json")


def remembered() -> Choice:
    try:
        return Choice.model_validate_json(_file().read_bytes())
    except FileNotFoundError:
        return Choice()
    except ValidationError:
        logger.warning("%s is damaged, so only this computer can reach Prival. Choose again in the browser.", _file())
        return Choice()


def remember(choice: Choice) -> None:
    write_whole(_file(), choice.model_dump_json().encode())
