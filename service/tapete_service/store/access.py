"""Who a token is at a table, and whom it may act as."""

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Forbidden, Missing
from tapete_engine.table.seats import Seat
from tapete_engine.table.state import TableState
from tapete_service.store.tokens import digest_of, wrong_token


class Credentials:
    __slots__ = ("as_seat", "digest", "table", "token")

    def __init__(self, table: str, token: str, as_seat: str | None = None) -> None:
        """`as_seat` is the seat that a GM or a bot acts as."""
        self.table, self.token, self.as_seat = table, token, as_seat
        self.digest = digest_of(token)


def acting_seat(state: TableState, holder_id: str, as_seat: str | None) -> Seat:
    if (holder := state.seats.get(holder_id)) is None:
        raise wrong_token()
    if as_seat is None or as_seat == holder.id:
        return holder
    if holder.role not in ("gm", "bot"):
        raise Forbidden("gm_only", Phrase("Only the GM or a bot may act as another seat."))
    if (seat := state.seats.get(as_seat)) is None:
        raise Missing("unknown_seat", Phrase("There is no seat {as_seat!r}.", as_seat=as_seat))
    if holder.role == "bot" and seat.role != "player":
        raise Forbidden("gm_only", Phrase("A bot may act only as a player."))
    return seat
