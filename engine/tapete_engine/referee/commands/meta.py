"""Changing a client's own data. It is not a move: undo and amendments pass over it."""

from typing import Any, ClassVar, Literal

from tapete_engine.base.frozen import Frozen
from tapete_engine.base.patch import merged
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.validation import validated
from tapete_engine.model.meta import GivenMeta
from tapete_engine.referee.commands.ids import find_encounter
from tapete_engine.savage.lookup import find_vehicle
from tapete_engine.table.actions import Command, Steps
from tapete_engine.table.events.story import MetaSet
from tapete_engine.table.play import Play
from tapete_engine.table.state import TableState

Owner = Literal["table", "seat", "character", "vehicle", "encounter"]
_HELD_IN = ("characters", "vehicles", "encounters")


class MetaChanges(Frozen):
    """A change to a client's own data."""

    meta: GivenMeta | None = None
    """A merge patch (RFC 7396) of its `meta`. Null clears it."""


def patched_meta(meta: dict[str, Any], patch: Any) -> dict[str, Any]:
    given = validated(MetaChanges, {"meta": patch}).meta
    return validated(MetaChanges, {"meta": merged(meta, given, into_lists=False)}).meta or {}


def change_meta(play: Play, of: Owner, owner_id: str | None, patch: Any) -> None:
    """The GM may change any, and a player that of their seat and their characters."""
    owner: dict[str, Any] = {} if of == "table" else {of: owner_id}
    play.emit(MetaSet(**owner, meta=patched_meta(_meta_of(play, of, owner_id or ""), patch)))


def _meta_of(play: Play, of: Owner, owner_id: str) -> dict[str, Any]:
    if of == "character":
        return play.find_own(owner_id).meta
    if (of, owner_id) != ("seat", play.caller.id):
        play.require_gm(Phrase("do this"))
    if of == "seat":
        return play.find_seat(owner_id).meta
    if of == "vehicle":
        return find_vehicle(play, owner_id).meta
    return find_encounter(play, owner_id).meta if of == "encounter" else play.state.meta


class SetMeta(MetaChanges, Command, tag="set_meta"):
    """What an edit becomes when it has nothing but `meta`."""

    gm_only: ClassVar[bool] = False
    undoable: ClassVar[bool] = False
    of: Owner
    id: str | None = None

    def begin(self, play: Play) -> Steps:
        change_meta(play, self.of, self.id, self.meta)
        return ()


def unless_only_meta(edit: Command, changes: dict[str, Any], of: Owner, owner_id: str | None = None) -> Command:
    """`changes` are those that `edit` was made from."""
    return validated(SetMeta, {"of": of, "id": owner_id, **changes}) if changes.keys() == {"meta"} else edit


def with_meta_of(present: TableState, past: TableState) -> TableState:
    """What has gone since comes back with the `meta` that it had."""
    kept: dict[str, Any] = {}
    for field in _HELD_IN:
        now, then = getattr(present, field), getattr(past, field)
        kept[field] = then | {
            key: one.but(meta=now[key].meta)
            for key, one in then.items()
            if key in now and now[key].meta is not one.meta
        }
    return past.but(meta=present.meta, **kept)
