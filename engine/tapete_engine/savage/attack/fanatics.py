"""A hit lands, unless a fanatic steps in (S47)."""

from collections.abc import Iterable

from tapete_engine.base.frozen import Id
from tapete_engine.savage.bennies import orders_of
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.events.rolls import HitRedirected
from tapete_engine.savage.harm.blow import Blow, DamageSpec
from tapete_engine.savage.harm.damage import RollDamage
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.results import report_harm
from tapete_engine.table.actions import Steps
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.questions import Prompt, Question, options


def fanatics_of(play: Play, blow: Blow, neighbours: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """The Extras who take a hit unasked, and those who may volunteer to, each in the order given."""
    sheets = (sheet_of(play, one) for one in neighbours if one not in (blow.target, blow.attacker))
    able = [sheet for sheet in sheets if not effects_of(play.state, sheet).barred_by("step_in")]
    extras = [sheet.id for sheet in able if not sheet.wild_card and not sheet.player]
    return extras, [sheet.id for sheet in able if effects_of(play.state, sheet).perk("volunteers")]


def land_hit(play: Play, hit: RollDamage, stray: DamageSpec, neighbours: tuple[str, ...]) -> Steps:
    """An adjacent Extra takes it unasked. Failing that, each Fanatic player character may volunteer."""
    extras, willing = fanatics_of(play, hit.blow, neighbours)
    if extras:
        return _step_in(play, extras[0], hit, stray)
    if willing:
        return (Volunteer(character=willing[0], others=tuple(willing[1:]), hit=hit, stray=stray),)
    return (hit,)


def _step_in(play: Play, fanatic: str, hit: RollDamage, stray: DamageSpec) -> Steps:
    play.emit(HitRedirected(character=fanatic, target=hit.blow.target, reason="fanatic"))
    report_harm(play, hit.blow.slot, target=fanatic)
    return (RollDamage(spec=stray, blow=hit.blow.but(target=fanatic, location=None)),)


class Volunteer(Question, tag="volunteer"):
    character: Id
    others: tuple[Id, ...]
    hit: RollDamage
    stray: DamageSpec

    def prompt(self, play: Play) -> Prompt:
        ordered = {"ask": None, "always": "step_in", "never": "stand_by"}[orders_of(play, self.character).volunteer]
        return Prompt(self.character, options("stand_by", "step_in"), ordered, about=self.hit.blow.target)

    def answered(self, play: Play, choice: Choice) -> Steps:
        if choice.option == "step_in":
            return _step_in(play, self.character, self.hit, self.stray)
        return land_hit(play, self.hit, self.stray, self.others)

    def holds(self) -> Iterable[str]:
        return (self.character, *self.hit.holds())
