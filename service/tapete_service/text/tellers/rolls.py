"""Rolls and attacks."""

import re

from tapete_engine.dice.formula import parse_formula
from tapete_engine.dice.notation import reads_as_notation
from tapete_engine.savage.events.rolls import (
    BlastDeviated,
    ContestDecided,
    DiceTableRolled,
    HitRedirected,
    ShotResolved,
    TraitRolled,
)
from tapete_engine.savage.rolls.dice import TARGET_NUMBER
from tapete_engine.table.events.rolls import AttackDeclared, DamageRolled, NotationRolled
from tapete_service.text.style import Safe
from tapete_service.text.telling import tells
from tapete_service.text.words import NOTHING, Words

# Between an attack and its roll come only its ammunition, and the conditions that it starts or uses up.
_ROLL_WITHIN = 12
_WITH_A_WILD_DIE = re.compile(r"(?<![\w!%])(?:[0-9]+x)?[0-9]*sw?\s*[0-9]", re.IGNORECASE)


def _outcome(w: Words, outcome: str, raises: int | None) -> Safe:
    words = w.count("raises", raises) if outcome == "raise" and raises else w.say(f"outcome.{outcome}")
    return w.say("verdict", outcome=words)


@tells(NotationRolled)
def _notation(w: Words, it: NotationRolled) -> str:
    is_trait_roll = it.outcome is not None and _WITH_A_WILD_DIE.search(it.notation)
    totals = (w.count("notation.successes", one) if it.counts_successes else w.number(one) for one in it.totals)
    roll = w.join((w.dice(it.dice, mark_dropped=not is_trait_roll), w.join(totals)), " = ")
    key = "roll.notation" if it.character else "roll.bare_notation"
    rolled = w.say(key, who=w.name(it.character), notation=it.notation, comment=w.aside(it.comment), roll=roll)
    caution = w.say("notation.not_counted") if reads_as_notation(it.comment) else None
    return w.sentences(rolled, _outcome(w, it.outcome, it.raises) if it.outcome else None, caution)


@tells(TraitRolled)
def _trait(w: Words, it: TraitRolled) -> str:
    opposes = it.purpose == "oppose" or any(die.role == "opposed" for die in it.dice)
    in_contest = opposes or (it.target_number is None and it.target is None)
    against = NOTHING
    if it.target_number not in (None, TARGET_NUMBER) and not in_contest:
        against = w.say("roll.against", number=w.number(it.target_number or 0))
    key = f"roll.{'again' if it.reroll else 'first'}.{'named' if it.character else 'bare'}"
    rolled = w.say(
        "roll.free" if it.free_reroll else key,
        edge=w.aside(w.term("modifier", it.free_reroll)) if it.free_reroll else NOTHING,
        who=w.name(it.character),
        trait=Safe(f" {w.trait(it.character, it.trait)}") if it.trait else NOTHING,
        purpose=NOTHING if it.reroll else w.say(f"rolls_to.{it.purpose}"),
        roll=w.roll(it.dice, it.modifiers, *it.totals, mark_dropped=False),
        against=against,
    )
    if not it.kept:
        return w.sentences(rolled, w.say("roll.no_better"))
    shot_follows = any(isinstance(one, ShotResolved) for one in w.later(1))
    if (in_contest or shot_follows) and it.outcome != "critical_failure":
        return rolled
    if it.outcome == "failure" and it.target_number is not None and it.total >= it.target_number:
        return w.sentences(rolled, _outcome(w, "futile", None))
    return w.sentences(rolled, _outcome(w, it.outcome, it.raises))


@tells(ContestDecided)
def _contest(w: Words, it: ContestDecided) -> str:
    in_vain = it.outcome == "failure" and it.total > it.opposed_total
    return w.say(
        "contest.in_vain" if in_vain else f"contest.{it.outcome}",
        who=w.name(it.character) if it.character else w.say("contest.actor"),
        total=w.number(it.total),
        opposed=w.number(it.opposed_total),
    )


@tells(AttackDeclared)
def _attack(w: Words, it: AttackDeclared) -> str:
    roll = next((one for one in w.later(_ROLL_WITHIN) if isinstance(one, TraitRolled)), None)
    several = "attack.frenzy" if roll and roll.trait == "fighting" else "attack.rate"
    how = w.aside(
        w.say("attack.free") if it.free else None,
        w.say(several, rate=it.rof) if it.rof and it.rof > 1 else None,
        w.term("called_shot", it.called_shot) if it.called_shot else None,
        w.say(f"fire.{it.fire}") if it.fire else None,
    )
    if it.at_square:
        weapon = w.term("edge", it.weapon_name)
        aimed = w.say("map.aimed", who=w.name(it.attacker), square=it.at_square.label, weapon=weapon, how=how)
        return w.sentences(aimed, w.say("map.under", who=w.names(it.targets)) if it.targets else None)
    key = "attack.unarmed" if it.weapon_name == "unarmed" else "attack.declared"
    return w.say(
        key, who=w.name(it.attacker), targets=w.names(it.targets), weapon=w.term("edge", it.weapon_name), how=how
    )


@tells(ShotResolved)
def _shot(w: Words, it: ShotResolved) -> str:
    """The modifiers are repeated only where they differ from those shown with the roll."""
    rolls = (one for one in reversed(w.events[: w.place]) if isinstance(one, TraitRolled))
    roll = next((one for one in rolls if one.target or one.purpose == "cast"), None)
    total = w.number(it.total)
    how = w.aside(
        total if it.target_number is None else w.say("shot.against", total=total, number=it.target_number),
        w.say("shot.wild") if it.wild_die and (roll is None or len(roll.totals) > 1) else None,
        w.modifiers(it.modifiers) if roll and roll.modifiers != it.modifiers else None,
    )
    return w.say(f"shot.{it.outcome}", who=w.name(it.attacker), target=w.name(it.target), how=how)


@tells(HitRedirected)
def _redirected(w: Words, it: HitRedirected) -> str:
    return w.say(f"redirected.{it.reason}", who=w.name(it.character), target=w.name(it.target))


@tells(BlastDeviated)
def _deviated(w: Words, it: BlastDeviated) -> str:
    squares = w.count("squares", it.squares)
    return w.sentences(
        w.count("attack.deviated", it.clock_direction, squares=squares, dice=w.aside(w.dice(it.dice))),
        w.say("map.lands", square=it.lands_at.label) if it.lands_at else None,
    )


@tells(DamageRolled)
def _damage(w: Words, it: DamageRolled) -> str:
    roll = w.roll(it.dice, it.modifiers, it.total)
    if w.reader.system == "special":
        # One roll serves every target, and each has its own line next.
        return w.say("harm.rerolled" if it.reroll else "harm.rolled", roll=roll)
    rolled = w.say("roll.damage_again" if it.reroll else "roll.damage", target=w.names(it.targets), roll=roll)
    return w.sentences(rolled, None if it.kept else w.say("roll.no_better"))


@tells(DiceTableRolled)
def _table(w: Words, it: DiceTableRolled) -> str:
    """A die that picks within a row is shown apart, since it is not added."""
    table = getattr(w.reader.rules, f"{it.dice_table}_table", None)
    added = len(parse_formula(table.formula).sides) if table else len(it.dice)
    dice, result = w.join((w.dice(it.dice[:added]), w.dice(it.dice[added:]))), w.term(it.dice_table, it.result)
    return w.say(f"table_roll.{it.dice_table}", who=w.name(it.target), dice=dice, result=result)
