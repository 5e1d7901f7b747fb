"""The requests that are worth trying when a front end asks what a special character may do."""

from collections.abc import Iterator

from tapete_engine.model.special.attributes import ATTRIBUTE_NAMES
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.special.gear import UNARMED
from tapete_engine.special.turns.upkeep import LINGERING
from tapete_engine.table.gear.candidates import passing
from tapete_engine.table.play import Play
from tapete_engine.table.ruleset import Candidate

_BY_STATE = {"equipped": ("put_away", "drop"), "stowed": ("equip",), "dropped": ("pick_up",)}


def _as_target(play: Play, sheet: SpecialSheet) -> None:
    """No refusal reads more of a target than its conditions."""


def candidates(play: Play, sheet: SpecialSheet) -> Iterator[Candidate]:
    def act(action: str, choose: str | None = None, **fields: object) -> Candidate:
        return Candidate(
            "actions", {"action": action, "character": sheet.id, **fields}, choose, choices_alike=_as_target
        )

    def check(**fields: object) -> Candidate:
        return Candidate("roll", {"kind": "special", "character": sheet.id, **fields})

    for weapon in sheet.weapons:
        attack = {"attacker": sheet.id, "weapon": weapon.id}
        yield Candidate("resolve-attack", attack, "targets", choices_alike=_as_target)
        for fire in filter(weapon.tag, ("auto", "volley")):
            yield Candidate(
                "resolve-attack", {**attack, "options": {"fire": fire}}, "targets", choices_alike=_as_target
            )
        yield act("reload", item=weapon.id)
    if sheet.weapon(UNARMED) is None:
        yield Candidate(
            "resolve-attack", {"attacker": sheet.id, "weapon": UNARMED}, "targets", choices_alike=_as_target
        )
    for item in sheet.items:
        yield act("use_item", item=item.id)
        if item.heals or item.cures:
            yield act("use_item", "target", item=item.id)
    yield from (act(action, item=thing.id) for thing in sheet.gear for action in _BY_STATE[thing.state])
    yield from passing(play, sheet)
    for task in play.state.tasks.values():
        if task.counts == "actions":
            yield act("work_on", task=task.id)
        else:
            fitting = [task.attribute] if task.attribute else ATTRIBUTE_NAMES
            yield from (check(task=task.id, attribute=attribute) for attribute in fitting)
    yield from (check(attribute=attribute) for attribute in ATTRIBUTE_NAMES)
    yield from (act("put_out", choose, condition=name) for name in LINGERING for choose in (None, "target"))
    yield from (act(action) for action in ("stand", "other_action", "run_upkeep", "end_turn"))
