"""What one result of an attack does to the target that it was judged against."""

from collections.abc import Iterable

from tapete_engine.dice.traced import Modifiers
from tapete_engine.savage.attack.chi import CHI_DIE, UseChi, may_use_chi
from tapete_engine.savage.attack.declare import Attack
from tapete_engine.savage.attack.fanatics import fanatics_of, land_hit
from tapete_engine.savage.attack.targets import Mark
from tapete_engine.savage.effects.hooks import Hook
from tapete_engine.savage.events.rolls import HitRedirected, ShotOutcome, ShotResolved
from tapete_engine.savage.harm.damage import RollDamage
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.results import Shot, report_shot
from tapete_engine.savage.uses import count_use
from tapete_engine.table.actions import Steps
from tapete_engine.table.play import Play

MISSED = Hook[[Attack, Mark]]()
"""An attack's die has missed the bearer. What it sets off comes after the attack's other dice."""


def settle(
    play: Play, attack: Attack, mark: Mark, modifiers: Modifiers, total: int, raises: int | None, *, by_wild: bool
) -> Steps:
    """Tells the result, and gives the steps of a hit. `raises` is None for a miss."""
    target = mark.blow.target
    outcome: ShotOutcome = "miss" if raises is None else "raise" if raises else "hit"
    play.emit(
        ShotResolved(
            attacker=attack.attacker,
            target=target,
            modifiers=modifiers,
            target_number=mark.target_number,
            total=total,
            outcome=outcome,
            wild_die=by_wild,
        )
    )
    slot = report_shot(play, Shot(target=target, total=total, outcome=outcome)) if attack.reported else None
    if raises is None:
        return ()
    count_doubling(play, attack)
    hit = RollDamage(spec=attack.damage_against(play.state, mark, raised=raises > 0), blow=mark.blow.but(slot=slot))
    if mark.fanatics and raises < 2 and any(fanatics_of(play, hit.blow, mark.fanatics)):
        return land_hit(play, hit, attack.stray_damage(mark, raised=raises > 0), mark.fanatics)
    if attack.weapon.is_unarmed and may_use_chi(play, attack, attack.attacker, "strike"):
        harder = hit.but(spec=hit.spec.but(sides=(*hit.spec.sides, CHI_DIE)))
        return (UseChi(character=attack.attacker, about=target, use="strike", if_used=(harder,), if_kept=(hit,)),)
    return (hit,)


def count_doubling(play: Play, attack: Attack) -> None:
    """A hit uses up the round's doubling."""
    if attack.damage.doubled_by:
        count_use(play, attack.attacker, "doubles_first_hit", attack.damage.doubled_by)


def after_miss(play: Play, attack: Attack, mark: Mark) -> Steps:
    return () if mark.blow.crew else MISSED.fire(play, sheet_of(play, mark.blow.target), attack, mark)


def strike_bystander(play: Play, attack: Attack, mark: Mark, listed: Iterable[str]) -> Steps:
    """A miss strikes a random one of these. With nobody there, the GM gets a note (S34)."""
    near = [one for one in dict.fromkeys(listed) if one not in (attack.attacker, mark.blow.target)]
    if not (near := [one for one in near if not sheet_of(play, one).has("dead")]):
        play.note("bystander", attack.attacker)
        return ()
    victim = play.chance.pick(near)
    play.emit(HitRedirected(character=victim, target=mark.blow.target, reason="bystander"))
    blow = mark.blow.but(target=victim, crew=None, location=None, cover_armor=0, knocks_out=False)
    return (RollDamage(spec=attack.undoubled().stray_damage(mark), blow=blow),)
