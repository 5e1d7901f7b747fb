"""The Benny pools (S9). Every change goes through here, so the events always add up."""

from tapete_engine.model.savage.orders import SavageOrders
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.events.sheets import BenniesChanged, BennyReason, GmBenniesChanged
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.table.actions import Option
from tapete_engine.table.play import Play

MAX_BENNIES = 1_000


def orders_of(play: Play, character: str) -> SavageOrders:
    return play.orders(character, sheet_of(play, character).orders)


def bennies_at_hand(play: Play, character: str) -> int:
    """Their own, a bonded master's, and the GM's pool if they draw on it."""
    sheet = sheet_of(play, character)
    if master := _master(play, sheet):
        return sheet.bennies + master.bennies
    if not play.state.gm_bennies or play.state.is_player_character(character):
        return sheet.bennies
    draws = orders_of(play, character).use_gm_bennies
    return sheet.bennies + (play.state.gm_bennies if draws or (draws is None and sheet.wild_card) else 0)


def _master(play: Play, animal: SavageSheet) -> SavageSheet | None:
    """Whoever is bonded to the animal and has a Benny for it."""
    for bond in animal.conditions:
        if bond.name == "bonded" and bond.source and bond.source in play.state.characters:
            master = sheet_of(play, bond.source)
            if master.bennies and effects_of(play.state, master).perk("bonds_animals"):
                return master
    return None


def can_spare_one(play: Play, character: str) -> bool:
    """Whether standing orders may spend one on something other than survival."""
    return bennies_at_hand(play, character) > orders_of(play, character).keep_bennies


def benny_options(play: Play, character: str, *, decline: str, spend: str) -> tuple[Option, ...]:
    paid = (Option(id=spend, bennies=1),) if bennies_at_hand(play, character) else ()
    return (Option(id=decline), *paid)


def spend_benny(play: Play, character: str, reason: BennyReason) -> None:
    """Their own go first."""
    if sheet_of(play, character).bennies:
        change_bennies(play, character, -1, reason)
    elif master := _master(play, sheet_of(play, character)):
        change_bennies(play, master.id, -1, reason)
    else:
        change_gm_bennies(play, -1, reason, character)


def change_bennies(play: Play, character: str, change: int, reason: BennyReason) -> None:
    before = sheet_of(play, character).bennies
    if (after := min(MAX_BENNIES, before + change)) != before:
        play.emit(BenniesChanged(character=character, change=after - before, bennies=after, reason=reason))


def change_gm_bennies(play: Play, change: int, reason: BennyReason, character: str | None = None) -> None:
    _set_gm_pool(play, play.state.gm_bennies + change, play.state.gm_bennies_for, reason, character)


def refill_gm_pool(play: Play) -> None:
    players = _players(play)
    _set_gm_pool(play, players * play.rules.gm_bennies_per_player, players, "refill")


def top_up_gm_pool(play: Play) -> None:
    """A player who joins in mid-chapter brings the GM's share with them."""
    if (joined := _players(play) - play.state.gm_bennies_for) > 0:
        bennies = play.state.gm_bennies + joined * play.rules.gm_bennies_per_player
        _set_gm_pool(play, bennies, play.state.gm_bennies_for + joined, "refill")


def _players(play: Play) -> int:
    """The players' seats; at a table that has none, the player characters."""
    seats = sum(seat.role == "player" for seat in play.state.seats.values())
    return seats or sum(sheet.player for sheet in play.state.characters.values())


def _set_gm_pool(play: Play, bennies: int, players: int, reason: BennyReason, character: str | None = None) -> None:
    change = bennies - play.state.gm_bennies
    if change or players != play.state.gm_bennies_for:
        play.emit(GmBenniesChanged(character=character, change=change, bennies=bennies, players=players, reason=reason))
