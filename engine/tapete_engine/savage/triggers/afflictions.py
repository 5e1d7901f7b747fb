"""Attacks that Stun or paralyze."""

from collections.abc import Iterable
from typing import Literal

from tapete_engine.base.frozen import Id
from tapete_engine.model.savage.harms import harm_facts
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.harm.blow import Blow
from tapete_engine.savage.harm.bump import bump_character
from tapete_engine.savage.harm.characters import HIT_A_FOE, HURT, HURT_A_FOE
from tapete_engine.savage.harm.defenses import defenses
from tapete_engine.savage.harm.resisting import resisting_spec, roll_end
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.rolls.dice import TraitRoll
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.conditions import add_condition
from tapete_engine.table.play import Play


@HIT_A_FOE.on("stuns")
def _stun(play: Play, attacker: SavageSheet, blow: Blow) -> Steps:
    return _afflict(play, attacker, blow, "stun")


@HURT_A_FOE.on("paralyzes")
def _paralyze(play: Play, attacker: SavageSheet, blow: Blow) -> Steps:
    return _afflict(play, attacker, blow, "paralysis")


@HURT.on("splits")
def _split(play: Play, swarm: SavageSheet, blow: Blow, wounds: int) -> Steps:
    if wounds:
        play.note("swarm_splits", swarm.id)
    return ()


def _afflict(play: Play, attacker: SavageSheet, blow: Blow, what: Literal["stun", "paralysis"]) -> Steps:
    effects = effects_of(play.state, attacker)
    if not effects.perk("stuns" if what == "stun" else "paralyzes", blow.facts):
        return ()
    return (_Afflict(blow=blow, what=what, modifier=effects.total("add", "resist_against", harm_facts([what]))),)


class _Afflict(Step, tag="afflict"):
    blow: Blow
    what: Literal["stun", "paralysis"]
    modifier: int

    def run(self, play: Play) -> Steps:
        victim, facts = sheet_of(play, self.blow.target), self.blow.facts | harm_facts([self.what])
        if victim.is_down or defenses(play.state, victim, facts).unharmed:
            return ()
        pairs = [(self.what, self.modifier), ("hit_with_a_raise", -2 * (self.blow.raised and self.what == "stun"))]
        spec = resisting_spec(play, victim.id, self.what, pairs, facts, self.blow.attacker)
        return roll_trait(
            play, spec, _Resisted(character=victim.id, paralyzes=self.what == "paralysis", blow=self.blow)
        )

    def holds(self) -> Iterable[str]:
        return (self.blow.target,)


class _Resisted(AfterRoll, tag="roll.affliction"):
    character: Id
    paralyzes: bool
    blow: Blow

    def worth_rerolling(self, roll: TraitRoll) -> bool:
        return not roll.succeeded

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        if roll.succeeded:
            return ()
        add_condition(play, self.character, "stunned")
        if self.paralyzes:
            until = roll_end(play, self.character, "paralyzed", "rounds")
            had = sheet_of(play, self.character).condition("paralyzed")
            add_condition(play, self.character, "paralyzed", until=max(until, (had and had.until) or 0))
        return bump_character(play, self.blow)
