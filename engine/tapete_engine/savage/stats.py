"""A character's effective numbers: trait dice, Parry, Toughness, Pace and the rest."""

from weakref import ref

from tapete_engine.base.frozen import Memo
from tapete_engine.model.conditions import Condition
from tapete_engine.model.piece import Piece
from tapete_engine.model.savage.encounter import Pairing
from tapete_engine.model.savage.sheet import MoveMode, SavageAttributes, SavageDerived, SavageSheet
from tapete_engine.model.savage.traits import ATTRIBUTES, SKILLS, TraitDie, parse_die
from tapete_engine.model.savage.vocabulary import Perk
from tapete_engine.model.savage.weapon import UNARMED, SavageWeapon
from tapete_engine.savage.body import armor_of, extra_wounds, natural_weapons, scale_of, size_of, toughness_from_size
from tapete_engine.savage.effects.arcana import arcana_of, most_points
from tapete_engine.savage.effects.catalogues import catalogue_of
from tapete_engine.savage.effects.dice import die_under, stepped, written_die
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.effects.requirements import rank_at
from tapete_engine.savage.effects.unknowns import unknown_edges, unknown_scopes
from tapete_engine.savage.effects.ways import faster_shots, open_ways
from tapete_engine.savage.effects.weighing import NO_FACTS, Effects, Facts
from tapete_engine.savage.effects.wielding import facts_of_hands, wielded
from tapete_engine.table.state import TableState

GM_WILD_CARD_BENNIES = 2
_MOST_WOUNDS = 20
_MODES: dict[MoveMode, Perk] = {"swimming": "swims", "flying": "flies", "burrowing": "burrows", "climbing": "climbs"}
_PAIRINGS: dict[Pairing, Perk] = {"melee": "paired_melee", "ranged": "paired_ranged"}
# A sheet with any other Pace or running die has it as a stat block prints it (G5).
USUAL_PACE, _USUAL_RUNNING_DIE = 6, "d6"
_KEPT = Memo[tuple[object, SavageDerived]](SavageSheet, "_derived")


def trait_die(state: TableState, sheet: SavageSheet, trait: str) -> TraitDie | None:
    """None when unskilled (S5)."""
    return die_under(effects_of(state, sheet), sheet, trait)


def attribute_die(state: TableState, sheet: SavageSheet, attribute: str) -> TraitDie:
    return trait_die(state, sheet, attribute) or TraitDie(4)


def linked_attribute(sheet: SavageSheet, skill: str) -> str | None:
    return sheet.skill_attributes.get(skill) or (SKILLS[skill].attribute if skill in SKILLS else None)


def opening(state: TableState, target: Piece) -> tuple[str, int]:
    """What being Vulnerable gives to actions against a character or a vehicle (S37, S38)."""
    return effects_of(state, target).labelled_perk("open_to_attack")


def is_alert(state: TableState, sheet: SavageSheet) -> bool:
    """Up, and neither Shaken nor Stunned."""
    return not effects_of(state, sheet).barred_by("react")


def usable_arms(state: TableState, sheet: SavageSheet) -> int:
    return max(0, 2 + effects_of(state, sheet).total("add", "usable_arms"))


def wound_limit(state: TableState, sheet: SavageSheet) -> int:
    """The wounds that a character takes and stays up (S40, S57)."""
    if sheet.max_wounds is not None:
        return sheet.max_wounds
    effects = effects_of(state, sheet)
    usual = 3 if sheet.wild_card else effects.perk("stands_wounds_as_extra")
    return max(0, min(_MOST_WOUNDS, usual + extra_wounds(state, sheet) + effects.total("add", "max_wounds")))


def wound_penalty(state: TableState, sheet: SavageSheet, facts: Facts = NO_FACTS) -> int:
    """−1 for each wound, at most −3 (S40, S57)."""
    if not sheet.wounds:
        return 0
    return -max(0, min(sheet.wounds, 3) - effects_of(state, sheet).total("add", "ignored_wounds", facts))


def parry(state: TableState, sheet: SavageSheet) -> int:
    """2, half the Fighting die, and what is in hand, unless the sheet prints it (S22, G5)."""
    effects = effects_of(state, sheet)
    if sheet.parry is not None:
        return sheet.parry + _since_printed_parry(effects, sheet)
    gear = sheet.shield + sum([wielded(effects, sheet, it).parry for it in sheet.weapons if it.parry and it.in_hand])
    base = 2 + _half(die_under(effects, sheet, "fighting")) + gear
    return base + (effects.bears_on("parry") and effects.total("add", "parry", facts_of_hands(effects, sheet)))


def _since_printed_parry(effects: Effects, sheet: SavageSheet) -> int:
    """What does not last: conditions, lent Edges, and a Fighting die that is changed for a while."""
    change = (effects.unlent or effects).total("add", "parry", printed=True)
    if effects.unlent:
        change += effects.lent("add", "parry", facts_of_hands(effects, sheet))
    if steps := effects.total("step", "fighting", printed=True):
        written = written_die(sheet, "fighting")
        change += _half(stepped(written, steps)) - _half(written)
    return change


def _half(die: TraitDie | None) -> int:
    return die.half if die else 0


def toughness(state: TableState, sheet: SavageSheet) -> int:
    """With armor (S39). What changes Vigor for a while moves a printed value too (S45, G5)."""
    effects, printed = effects_of(state, sheet), sheet.toughness is not None
    written = parse_die(sheet.attributes.vigor)
    base = 2 + written.half + armor_of(effects, sheet) if sheet.toughness is None else sheet.toughness
    base += toughness_from_size(effects, sheet) + (effects.total("add", "armor", printed=True) if printed else 0)
    if steps := effects.total("step", "vigor", printed=printed):
        base += written.shifted(steps).half - written.half
    return base + effects.total("add", "toughness", printed=printed)


def pace(state: TableState, sheet: SavageSheet) -> int:
    """Squares of movement in a turn. Nothing lowers it past 1 (S17)."""
    effects = effects_of(state, sheet)
    change = effects.total("add", "pace", printed=sheet.pace != USUAL_PACE)
    return at_speed(effects, max(min(1, sheet.pace), sheet.pace + change))


def at_speed(effects: Effects, squares: int) -> int:
    """Doubled by Speed, or halved by Sloth and rounded up."""
    squares *= 2 if effects.perk("double_speed") else 1
    return (squares + 1) // 2 if effects.perk("half_speed") else squares


def paces(state: TableState, sheet: SavageSheet) -> dict[MoveMode, int]:
    """Pace in each other way that it can move. With no figure of its own, it is the usual one."""
    effects = effects_of(state, sheet)
    if not effects.bears_on_any(_MODES.values()):
        return {}
    modes = (mode for mode, perk in _MODES.items() if effects.perk(perk))
    own = {
        mode: max(effects.perk("borne_aloft") * (mode == "flying"), effects.total("add", f"{mode}_pace"))
        for mode in modes
    }
    return {mode: at_speed(effects, squares) or pace(state, sheet) for mode, squares in own.items()}


def running_die(state: TableState, sheet: SavageSheet) -> TraitDie:
    steps = effects_of(state, sheet).total("step", "running_die", printed=sheet.running_die != _USUAL_RUNNING_DIE)
    die = parse_die(sheet.running_die)
    return die.shifted(steps) if steps else die


def running_bonus(state: TableState, sheet: SavageSheet) -> int:
    """What is added to the running die. A limp takes 1 off a d4 that can go no lower."""
    effects = effects_of(state, sheet)
    steps = effects.total("step", "running_die", printed=sheet.running_die != _USUAL_RUNNING_DIE)
    below = min(0, parse_die(sheet.running_die).step + steps) if effects.perk("runs_below_d4") else 0
    return effects.total("add", "running_total") + max(-1, below)


def squares_run(state: TableState, sheet: SavageSheet, face: int) -> int:
    """What a run adds to Pace when the running die shows this (S18)."""
    rolled = face + running_die(state, sheet).plus + running_bonus(state, sheet)
    return at_speed(effects_of(state, sheet), max(1, rolled))


def starting_bennies(state: TableState, sheet: SavageSheet, *, player: bool) -> int:
    """The table's usual pool or the sheet's Destiny, and luck (S9, S56)."""
    if not sheet.wild_card:
        return 0
    usual = state.rules.starting_bennies if player else GM_WILD_CARD_BENNIES
    luck = effects_of(state, sheet).total("add", "starting_bennies")
    return min(1_000, max(0, (usual if sheet.destiny is None else sheet.destiny) + luck))


def admitted(state: TableState, sheet: SavageSheet) -> SavageSheet:
    """A sheet from outside, with starting Bennies, no healed injuries, and wounds dated and within the limit."""
    if "bennies" not in sheet.model_fields_set and sheet.wild_card:
        sheet = sheet.but(bennies=starting_bennies(state, sheet, player=sheet.player))
    if sheet.powers and "power_points" not in sheet.model_fields_set:
        sheet = sheet.but(power_points=most_points(state, sheet) or 0)
    if sheet.injuries and not sheet.has("incapacitated"):
        unhealed = (one for one in sheet.injuries if one.ends_at_wounds is None or sheet.wounds > one.ends_at_wounds)
        sheet = sheet.but(injuries=tuple(unhealed))
    if sheet.wounds == len(sheet.wounded_at) == 0:
        return sheet
    if sheet.wounds > wound_limit(state, sheet):
        fallen = () if sheet.has("incapacitated") else (Condition(name="incapacitated"),)
        sheet = sheet.but(wounds=wound_limit(state, sheet), conditions=(*sheet.conditions, *fallen))
    if len(sheet.wounded_at) < sheet.wounds:
        undated = (state.clock,) * (sheet.wounds - len(sheet.wounded_at))
        return sheet.but(wounded_at=(*sheet.wounded_at, *undated), rested_since=state.clock)
    return sheet.but(wounded_at=sheet.wounded_at[: sheet.wounds])


def _ways_of_any_use(effects: Effects, weapon: SavageWeapon) -> tuple[str, ...]:
    ways = open_ways(effects, weapon)
    return (*ways, *open_ways(effects, weapon.in_melee)) if weapon.has_two_uses else ways


def _raised_rof(effects: Effects, weapons: tuple[SavageWeapon, ...]) -> dict[str, int]:
    if not effects.may_grant("faster_shots"):
        return {}
    return {weapon.id: weapon.rof + 1 for weapon in weapons if faster_shots(effects, weapon)}


def derived(state: TableState, sheet: SavageSheet) -> SavageDerived:
    """It follows from the sheet, its effects and the rules, so the sheet keeps it while those stay the same."""
    # Weakly, as the sheet holds its effects.
    grounds = (state.rules, ref(effects := effects_of(state, sheet)))
    kept = _KEPT.of(sheet)
    found = kept[1] if kept and kept[0] == grounds else _worked_out(state, sheet, effects)
    _KEPT.keep(sheet, (grounds, found))
    return found


def _worked_out(state: TableState, sheet: SavageSheet, effects: Effects) -> SavageDerived:
    attributes = sheet.attributes
    if effects.any_that("step") and effects.bears_on_any(ATTRIBUTES):
        attributes = SavageAttributes(**{name: str(attribute_die(state, sheet, name)) for name in ATTRIBUTES})
    natural = tuple(natural_weapons(state, sheet))
    weapons = (*sheet.weapons, *natural, *([UNARMED] if effects.may_grant("sweep") else ()))
    return SavageDerived(
        parry=parry(state, sheet),
        toughness=toughness(state, sheet),
        pace=pace(state, sheet),
        running_die=str(running_die(state, sheet)),
        attributes=attributes,
        max_wounds=wound_limit(state, sheet),
        wound_penalty=wound_penalty(state, sheet),
        size=size_of(state, sheet),
        scale=scale_of(state, sheet),
        armor=armor_of(effects, sheet),
        natural_weapons=natural,
        paces=paces(state, sheet),
        rank=rank_at(sheet.advances),
        applied_edges=effects.edges,
        unknown_edges=unknown_edges(catalogue_of(state.rules), sheet.edges) if sheet.edges else (),
        unknown_scopes=unknown_scopes(sheet),
        situations=effects.situations,
        attack_options={weapon.id: ways for weapon in weapons if (ways := _ways_of_any_use(effects, weapon))},
        arcana=arcana_of(state, sheet),
        raised_rof=_raised_rof(effects, weapons),
        pairings=tuple([kind for kind, perk in _PAIRINGS.items() if effects.may_grant(perk)]),
    )
