"""Checks, attacks and what they do to a sheet, in the special ruleset."""

from collections.abc import Sequence

from tapete_engine.special.events.rolls import CheckRolled, CheckSettled, CostNamed, HealingRolled, LocationHit
from tapete_engine.special.events.sheets import HpChanged, LastWeaponSet, XpChanged
from tapete_service.text.style import Safe
from tapete_service.text.telling import silent, tells
from tapete_service.text.words import NOTHING, Words

silent(CostNamed, LastWeaponSet)


def _sway(w: Words, it: CheckRolled) -> Safe:
    def why(sources: Sequence[str]) -> Safe:
        return w.aside(*(w.term("sway" if w.has(f"sway.{one}") else "condition", one) for one in sources))

    if it.advantages:
        return w.say("check.cancelled") if it.disadvantages else w.say("check.advantage", why=why(it.advantages))
    return w.say("check.disadvantage", why=why(it.disadvantages)) if it.disadvantages else NOTHING


@tells(CheckRolled)
def _check(w: Words, it: CheckRolled) -> str:
    saves = [die for die in it.dice if die.role == "save"]
    trait = w.term("trait", it.attribute) if it.attribute else NOTHING
    skill = w.aside(it.skill, w.say("declared.skill") if it.skill_declared else None)
    rolled = w.say(
        "check.named" if it.character else "check.bare",
        who=w.name(it.character),
        trait=Safe(f"{' ' if trait else ''}{trait}{skill}"),
        purpose=w.say(f"check_for.{it.purpose}"),
        sway=_sway(w, it),
        roll=w.roll([die for die in it.dice if die.role != "save"], it.modifiers, it.total),
    )
    outcome = it.outcome if it.succeeded is None else "success" if it.succeeded else "failure"
    saved = w.say("check.save", dice=w.dice(saves)) if saves else None
    unlucky = w.say("check.unlucky_doubles") if saves or it.outcome == "fumble" else None
    return w.sentences(rolled, unlucky, saved, w.say("verdict", outcome=w.say(f"outcome.{outcome}")))


@tells(CheckSettled)
def _settled(w: Words, it: CheckSettled) -> str:
    """Only what the roll's own line did not say."""
    return w.sentences(
        w.say("check.granted") if it.total is None else None,
        w.say("check.declined") if it.outcome == "partial" and not it.succeeded else None,
        w.say("check.rescued") if it.rescued else None,
        w.say("check.cost", cost=w.say("quoted", text=it.cost_name)) if it.cost_name else None,
    )


@tells(XpChanged)
def _xp(w: Words, it: XpChanged) -> str:
    return w.say("check.xp", who=w.name(it.character), gained=it.change, xp=it.xp)


@tells(HealingRolled)
def _healing(w: Words, it: HealingRolled) -> str:
    return w.say("harm.healing", roll=w.roll(it.dice, it.modifiers, it.total))


@tells(LocationHit)
def _location(w: Words, it: LocationHit) -> str:
    return w.say(f"hit_location.{it.location}", who=w.name(it.target))


@tells(HpChanged)
def _hp(w: Words, it: HpChanged) -> str:
    dr = w.aside(w.say("harm.less_dr", lost=-(it.change or 0), dr=it.dr)) if it.dr else NOTHING
    changed = w.say(f"hp.{it.reason}", who=w.name(it.character), damage=it.damage, dr=dr)
    return w.sentences(changed, None if it.hp is None else w.say("harm.hp_now", hp=w.number(it.hp)))
