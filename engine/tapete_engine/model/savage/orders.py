"""Standing orders: what a character does at each kind of decision without being asked."""

from typing import Any, ClassVar, Literal

from tapete_engine.base.frozen import Count
from tapete_engine.base.presets import Preset

RerollOrder = Literal["ask", "ask_if_failed", "if_failed", "never"]
YesOrNo = Literal["ask", "always", "never"]
MaintainOrder = Literal["ask", "in_fights", "always", "never"]
TestEffect = Literal["distracted", "vulnerable", "upper_hand"]
Direction = Literal["back", "forward"]

_UNATTENDED: dict[str, Any] = {
    "survival": "if_failed",
    "new_card": "never",
    "test_effect": "vulnerable",
    "bump": "back",
    "offered_card": "if_higher",
    "rank_edge": "first",
    "called_roll": "roll",
}


class SavageOrders(Preset):
    """`ask` opens a decision. Any other value answers it at once."""

    presets: ClassVar[dict[str, dict[str, Any]]] = {
        "prudent": _UNATTENDED
        | {"soak": "always", "reroll": "never", "damage_reroll": "never", "unshake": "never", "volunteer": "never"}
        | {"maintain": "never", "buy_bonus": "never"},
        "heroic": _UNATTENDED
        | {"soak": "to_survive", "reroll": "if_failed", "damage_reroll": "if_failed", "unshake": "always"}
        | {"volunteer": "always", "keep_bennies": 1, "maintain": "in_fights", "buy_bonus": "if_failed"},
        "always_ask": dict.fromkeys(
            (
                "reroll",
                "damage_reroll",
                "survival",
                "new_card",
                "joker_bennies",
                "free_attack",
                "free_reroll",
                "chi",
                "berserk",
            ),
            "ask",
        ),
    }

    preset: Literal["prudent", "heroic", "always_ask"] | None = None
    """Fills in the orders that are left out."""
    soak: Literal["ask", "always", "to_survive", "never"] = "ask"
    """`always` spends one Benny a hit; `to_survive` only on a hit that would incapacitate."""
    reroll: RerollOrder = "ask_if_failed"
    """Trait rolls. `if_failed` rerolls once."""
    free_reroll: Literal["ask", "if_failed", "always", "never"] = "if_failed"
    """A reroll that an Edge makes free. The better roll is kept."""
    damage_reroll: RerollOrder = "ask_if_failed"
    """Damage fails when it causes no wound. `if_failed` rerolls once."""
    survival: RerollOrder = "ask_if_failed"
    """The Vigor rolls of incapacitation and bleeding out. `if_failed` rerolls while there are Bennies."""
    unshake: YesOrNo = "ask"
    """A Benny to act when the Spirit roll does not allow it."""
    new_card: Literal["ask", "ask_if_low", "never"] = "ask_if_low"
    """A Benny for a new action card. Low is 5 or less. Nobody waits for this answer."""
    keep_bennies: Count = 0
    """Orders leave this many Bennies for Soaks and survival."""
    use_gm_bennies: bool | None = None
    """Whether a GM's character draws on the GM's pool. By default Wild Cards do and Extras do not."""
    joker_bennies: Literal["ask", "allies", "nobody"] = "allies"
    """Who else gets a Benny from this character's Joker."""
    free_attack: YesOrNo = "always"
    """Attacking an enemy who leaves melee, or whom an Edge such as Counterattack lays open."""
    chi: Literal["ask", "always", "reroll", "deflect", "strike", "never"] = "always"
    """`always` uses Chi at the first chance. Or keep it to `reroll` a miss, `deflect` a hit or `strike` harder."""
    berserk: Literal["ask", "resist", "give_in"] = "resist"
    """When hurt, `resist` a rage with Smarts, or `give_in` to it with no roll."""
    maintain: MaintainOrder = "ask"
    """Paying to keep up a power that is about to run out (P8). Nobody waits for this answer, and it is asked only in a
    fight. Sent with a `cast`, it holds for that power."""
    buy_bonus: Literal["ask", "if_failed", "never"] = "ask"
    """Power points for a bonus after a roll, with Extra Effort or Holy Warrior. `if_failed` buys the least that
    helps."""
    volunteer: YesOrNo = "ask"
    """A Fanatic taking a hit meant for someone else."""
    test_effect: Literal["ask"] | TestEffect = "ask"
    """What a won Test does."""
    bump: Literal["ask"] | Direction = "ask"
    """Which way this character Bumps a rival in a chase."""
    offered_card: Literal["ask", "if_higher"] = "ask"
    """Taking a Tactician's spare card."""
    called_roll: Literal["ask", "roll"] = "ask"
    """A roll that the GM calls for. `roll` makes it at once, with the best trait allowed."""
    rank_edge: Literal["ask", "first"] = "ask"
    """Picking another Edge when a military rank gives one that the character has."""
