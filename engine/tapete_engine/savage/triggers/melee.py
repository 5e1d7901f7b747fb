"""What the Edges of hand-to-hand fighting set off."""

from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.attack.declare import Attack
from tapete_engine.savage.attack.free import FreeAttack
from tapete_engine.savage.attack.hits import MISSED
from tapete_engine.savage.attack.targets import Mark
from tapete_engine.table.actions import Steps
from tapete_engine.table.play import Play


@MISSED.on("counterattacks")
def counterattack(play: Play, bearer: SavageSheet, attack: Attack, mark: Mark) -> Steps:
    """A free attack on a foe whose Fighting has missed (G3)."""
    if attack.roll.trait != "fighting" or attack.weapon.ranged:
        return ()
    foe = attack.attacker
    return (FreeAttack(character=bearer.id, target=foe, gang=(), perk="counterattacks", distance=mark.distance),)
