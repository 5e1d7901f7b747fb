"""What is true of an attack, in the words that an effect's `when` uses."""

from tapete_engine.model.piece import Piece
from tapete_engine.model.savage.sheet import SavageSheet, Scale
from tapete_engine.model.savage.vehicle import Vehicle
from tapete_engine.model.savage.weapon import SavageWeapon
from tapete_engine.savage.attack.request import SavageOptions
from tapete_engine.savage.body import size_of
from tapete_engine.savage.economy import turn_of
from tapete_engine.savage.effects.burden import is_hampered
from tapete_engine.savage.effects.facts import from_request, of_distance, true_of
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.effects.weighing import Facts
from tapete_engine.savage.effects.wielding import facts_of_weapon
from tapete_engine.savage.rolls.modifiers import facts_of
from tapete_engine.table.play import Play
from tapete_engine.table.state import TableState

_MUCH_LARGER, _CHARGE = 3, 5
_LEAST_SIZE: dict[Scale, int] = {"small": -2, "normal": 0, "large": 4, "huge": 8, "gargantuan": 12}


def attack_facts(play: Play, sheet: SavageSheet, weapon: SavageWeapon, options: SavageOptions, rate: int) -> Facts:
    """Whoever its target is. The attack's own action is already spent."""
    turn = turn_of(play, sheet.id)
    plain = true_of(
        single_shot=weapon.ranged and rate == 1 and not options.suppress,
        wild_attack=options.wild_attack,
        called_shot=options.called_shot,
        aimed=options.aim,
        charging=options.running if turn is None else turn.run is not None and turn.squares_moved >= _CHARGE,
        dim_light=options.light == "dim",
        darkness=options.light == "dark",
        pitch_dark=options.light == "pitch",
        first_action=turn is None or turn.used == 1,
        moved=options.moved or options.running or (turn and (turn.squares_moved or turn.run is not None)),
    )
    declared = from_request(play.state, options.situations, options.declared_modifiers())
    of_weapon = facts_of_weapon(effects_of(play.state, sheet), weapon)
    return plain | of_weapon | declared | facts_of(play, sheet, weapon.attack_skill)


def target_facts(state: TableState, attacker: Piece, target: Piece, distance: float | None, **known: bool) -> set[str]:
    """What is true of it against one target, for both parties alike."""
    hampered = isinstance(target, SavageSheet) and is_hampered(effects_of(state, target), target)
    much_larger = _size(state, target) - _size(state, attacker) >= _MUCH_LARGER
    return true_of(hampered=hampered, much_larger=much_larger, **known) | of_distance(distance)


def _size(state: TableState, piece: Piece) -> int:
    """With no Size of its own, the least of its scale."""
    if isinstance(piece, SavageSheet):
        return size_of(state, piece) or _LEAST_SIZE[piece.scale]
    return _LEAST_SIZE[piece.scale] if isinstance(piece, Vehicle) else 0
