"""What a weapon, and whoever wields it, put into each of an attack's blows."""

from tapete_engine.model.savage.weapon import UNARMED
from tapete_engine.savage.attack.modifiers import Attacker
from tapete_engine.savage.harm.blow import Blow
from tapete_engine.savage.harm.poison import venom_of

_MANNERS = ("melee", "ranged", "area", "joker", "power")


def blow_of(by: Attacker, target: str) -> Blow:
    """Wherever it lands."""
    weapon, effects = by.weapon, by.effects
    return Blow(
        target=target,
        attacker=by.sheet.id,
        ap=weapon.ap,
        heavy=weapon.heavy or bool(effects.perk("heavy_attacks", by.facts)),
        traits=weapon.traits,
        manner=(*(fact for fact in _MANNERS if fact in by.facts), *(["unarmed"] if weapon is UNARMED else [])),
        finds_gaps="with_a_raise" if effects.perk("finds_gaps", by.facts) else None,
        poison=weapon.poison or venom_of(effects, by.facts),
        knocks_out=by.options.non_lethal,
        bump=by.options.bump,
    )
