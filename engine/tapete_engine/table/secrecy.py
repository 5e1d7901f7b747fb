"""What was secret when an event happened."""

from tapete_engine.base.access import Sight
from tapete_engine.base.frozen import Frozen
from tapete_engine.table.seats import Seat


class Secrecy(Frozen):
    """It is stored with its event, so a later reveal does not publish the past."""

    audience: tuple[str, ...] | None = None
    hidden: tuple[str, ...] = ()
    veiled: tuple[str, ...] = ()
    """Those who had `secret_stats`. The name is part of the stored format."""

    def sight_of(self, seat: Seat) -> Sight:
        """`seat` is as it was then."""
        hidden = [one for one in self.hidden if one not in seat.characters]
        return Sight(hidden, [one for one in self.veiled if one not in seat.characters], misses_a_cause=bool(hidden))
