"""Whom a power is cast on, and what each of them does to the total (P7, P12, P13)."""

from collections.abc import Sequence

from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Listing, Phrase
from tapete_engine.base.refusal import Malformed
from tapete_engine.dice.traced import Modifiers, labelled
from tapete_engine.model.piece import Piece
from tapete_engine.model.savage.harms import harm_trait
from tapete_engine.model.savage.powers.rows import Power
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.traits import ATTRIBUTES, SKILLS, trait_name
from tapete_engine.model.savage.weapon import UNARMED
from tapete_engine.savage.attack.blows import blow_of
from tapete_engine.savage.attack.modifiers import Attacker, lighting, own_evasion
from tapete_engine.savage.attack.targets import Mark, mark_target
from tapete_engine.savage.body import natural_weapons
from tapete_engine.savage.effects.arcana import casting_skill, same_background
from tapete_engine.savage.effects.facts import of_foe
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.effects.weighing import Facts
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.powers.casting import CHECKS, Intent, Subject
from tapete_engine.savage.powers.request import CastTarget
from tapete_engine.savage.rolls.dice import TARGET_NUMBER, RollSpec
from tapete_engine.savage.rolls.modifiers import sight, trait_spec
from tapete_engine.savage.stats import opening
from tapete_engine.table.map.board import board_of
from tapete_engine.table.map.scene import require_within
from tapete_engine.table.play import Play
from tapete_engine.table.turn_order import default_side

ACROSS_BACKGROUNDS = -2
_TOUCH_BONUS = 2


def are_allies(play: Play, one: str, other: str) -> bool:
    def side(character: str) -> str:
        board, encounter = board_of(play.state, character), play.state.encounter_of(character)
        placed = board.places[character].side if board else None
        return placed or (encounter and encounter.side_of(character)) or default_side(play, character)

    return side(one) == side(other)


def targets_of(power: Power, caster: SavageSheet, given: Sequence[CastTarget], *, aimed: bool) -> Sequence[CastTarget]:
    """With none given, a power that is not hostile is for its caster, unless it is the GM's to tell."""
    if len({(one.character, one.vehicle) for one in given}) < len(given):
        raise Malformed("invalid_request", Phrase("A target is listed twice."))
    if power.range == "self" and (aimed or any(one.character != caster.id for one in given)):
        raise Malformed("invalid_request", Phrase("{power} works only on its caster.", power=power.name))
    if len(given) > 1 and power.more is None and not power.template:
        raise Malformed("invalid_request", Phrase("{power} takes one target.", power=power.name))
    if given and power.routine == "summon":
        raise Malformed("invalid_request", Phrase("{power} takes no `targets`.", power=power.name))
    if any(one.vehicle for one in given) and not power.strikes:
        raise Malformed("invalid_request", Phrase("{power} does nothing to a vehicle.", power=power.name))
    if given or aimed:
        return given
    if power.hostile:
        raise Malformed("invalid_request", Phrase("{power} needs `targets`.", power=power.name))
    on_oneself = power.range == "self" or not power.story or power.effects
    return (CastTarget(character=caster.id),) if on_oneself else ()


def own_mark(by: Attacker) -> Mark:
    blow = blow_of(by, by.sheet.id)
    return Mark(
        blow=blow,
        target_number=TARGET_NUMBER,
        modifiers=(),
        distance=0,
        the_drop=False,
        may_evade=False,
        fanatics=(),
        melee=(),
    )


def listed_subject(by: Attacker, power: Power, stated: CastTarget, choice: str, modifiers: tuple[str, ...]) -> Subject:
    play, caster = by.play, by.sheet
    on_oneself = stated.character == caster.id and not stated.vehicle and not power.strikes
    mark = own_mark(by) if on_oneself else mark_target(by, stated)
    if power.range == "touch" and not on_oneself and not board_of(play.state, caster.id):
        require_within(play, caster.id, mark.blow.target, mark.distance or 0)
    target = None if mark.blow.crew else sheet_of(play, mark.blow.target)
    unwilling = not on_oneself and _is_unwilling(play, power, caster, target, stated.willing)
    if target:
        intent = Intent(caster, target, stated.choice or choice, modifiers)
        choice = _checked_choice(play, power, intent)
    touch = _touch(by, mark) if power.range == "touch" and unwilling else None
    return subject_at(play, caster, power, by.facts, mark, unwilling=unwilling, lit=by).but(choice=choice, touch=touch)


def _is_unwilling(play: Play, power: Power, caster: SavageSheet, target: SavageSheet | None, said: bool | None) -> bool:
    if power.hostile or target is None or said is False:
        return True
    if not (power.opposed_by or power.resisted_by) or are_allies(play, caster.id, target.id):
        return False
    if said:
        play.find_own(target.id)
    return not said


def _aiming_penalties(by: Attacker) -> Modifiers:
    return labelled((*lighting(by), *own_evasion(by)))


def _touch(by: Attacker, mark: Mark) -> RollSpec:
    extra = (*by.turn_penalties, *labelled([("touch", _TOUCH_BONUS)]), *mark.modifiers, *_aiming_penalties(by))
    target = mark.blow.target
    return trait_spec(
        by.play,
        by.sheet,
        "fighting",
        "attack",
        extra,
        foe=target,
        facts={"melee"},
        target=target,
        target_number=mark.target_number,
    )


def subject_at(
    play: Play,
    caster: SavageSheet,
    power: Power,
    facts: Facts,
    mark: Mark,
    *,
    unwilling: bool,
    lit: Attacker | None = None,
) -> Subject:
    """A Bolt meets all that a shot would. Any other power meets only what wards its target or lays them open."""
    target: Piece = play.state.vehicles.get(mark.blow.target) or sheet_of(play, mark.blow.target)
    modifiers: Modifiers = ()
    if power.is_aimed and lit:
        modifiers = (*_aiming_penalties(lit), *mark.modifiers)
    else:
        mark = mark.but(target_number=TARGET_NUMBER, the_drop=mark.the_drop and power.strikes)
        if unwilling and not power.template and power.range != "touch":
            modifiers = labelled([opening(play.state, target), *sight(play, caster, mark.distance)])
    if unwilling:
        wards = effects_of(play.state, target).added(("powers_against",), facts | of_foe(play.state, caster))
        modifiers += labelled(wards)
    if power.routine == "drain" and isinstance(target, SavageSheet):
        ours, theirs = next(one.removeprefix("trait:") for one in facts if "trait:" in one), casting_skill(target)
        modifiers += labelled([("other_background", ACROSS_BACKGROUNDS * (not same_background(ours, theirs or ours)))])
    return Subject(mark=mark.but(modifiers=modifiers), unwilling=unwilling)


def checked_word(power: Power, choice: str | None) -> str:
    """The choice as the rules spell it, as far as that does not depend on the target."""
    if power.choices:
        if (word := fold(choice) if choice else next(iter(power.choices))) not in power.choices:
            words = Listing((f"`{one}`" for one in power.choices), "or")
            raise Malformed("invalid_request", Phrase("{power}'s `choice` is {words}.", power=power.name, words=words))
        return word
    if choice and not power.asks:
        raise Malformed("invalid_request", Phrase("{power} takes no `choice`.", power=power.name))
    if choice and not fold(choice):
        raise Malformed("invalid_request", Phrase("`choice` needs a letter or a digit."))
    if choice and power.asks == "trait":
        return trait_name(fold(choice)[:200])
    return fold(harm_trait(choice))[:100] if choice and power.asks == "harm" else choice or ""


def _checked_choice(play: Play, power: Power, intent: Intent) -> str:
    choice, target = checked_word(power, intent.choice), intent.target
    if power.asks == "trait" and choice not in (*ATTRIBUTES, *SKILLS, *target.skills):
        raise Malformed("invalid_request", Phrase("{power} needs a trait's name as its `choice`.", power=power.name))
    if power.asks == "weapon":
        choice = _weapon_of(play, target, choice)
    check = CHECKS.get(power.routine)
    return check(play, intent._replace(choice=choice)) if check else choice


def _weapon_of(play: Play, target: SavageSheet, choice: str) -> str:
    """By default, the first that is in hand."""
    weapons = (*target.weapons, *natural_weapons(play.state, target), UNARMED)
    wanted = (one for one in weapons if fold(choice) in (fold(one.id), fold(one.label)))
    if weapon := next(wanted if choice else (one for one in weapons if one.state == "equipped"), None):
        return weapon.id
    raise Malformed("unknown_weapon", Phrase("{who} has no weapon called {name!r}.", who=target.label, name=choice))
