from dataclasses import dataclass, field

from campaigns.models import Campaign, Seat


@dataclass(frozen=True, slots=True)
class Viewer:
    """Who is looking or acting. With no seat it is the wall screen, which gets only what is public."""

    campaign: Campaign
    seat: Seat | None = None
    holds_lock: bool = False  # true inside an action
    word_user_id: int | None = field(default=None, compare=False)  # who it is, if the seat's word let them in

    @classmethod
    def at(cls, seat: Seat) -> "Viewer":
        return cls(seat.campaign, seat)

    @property
    def seat_id(self) -> int | None:
        return self.seat.pk if self.seat else None

    @property
    def name(self) -> str:
        return self.seat.name if self.seat else ""

    @property
    def is_gm(self) -> bool:
        return self.seat is not None and self.seat.is_gm

    @property
    def is_wall(self) -> bool:
        return self.seat is None

    @property
    def is_trusted(self) -> bool:
        """May enter what helps a character: a GM, or a player at a trusting table."""
        return self.is_gm or not self.campaign.strict

    def sits_at(self, *seat_ids: int | None) -> bool:
        return self.seat is not None and self.seat.pk in seat_ids
