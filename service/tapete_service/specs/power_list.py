"""The manual's page of powers, written from the engine's rows."""

from tapete_engine.model.savage.powers import POWERS
from tapete_engine.model.savage.powers.rows import HOUR, MINUTE, Power

_HEAD = """# List of powers

Written from the engine's rows by `python -m tapete_service.specs`. [Powers](powers.md) has the rules, and the modifiers
that any power may take. "More" is the cost of each target after the first.
"""
_COLUMNS = ("Power", "Spanish", "Rank", "Points", "Range", "Lasts", "Effect", "Own modifiers and choices")


def _lasts(power: Power) -> str:
    if power.seconds:
        return "1 hour" if power.seconds == HOUR else f"{power.seconds // MINUTE} minutes"
    return f"{power.rounds} rounds" if power.rounds else "instant"


def _row(power: Power) -> str:
    reach = power.range if isinstance(power.range, str) else "Smarts" + f" ×{power.range}" * (power.range > 1)
    extras = (
        *([f"More +{power.more}"] if power.more else ()),
        *(f"`{name}` +{cost}" for name, cost in power.modifiers.items()),
        *(f"`{word}`" + (f" ({price.points})" if price else "") for word, price in power.choices.items()),
    )
    cost = f"{power.cost}{', by `size`' if power.sizing else ''}"
    cells = (power.name, power.spanish, power.rank.title(), cost, reach, _lasts(power), power.summary[0])
    return f"| {' | '.join(cells)} | {', '.join(extras)} |"


def power_list_page() -> str:
    lines = [_HEAD]
    for title, story in (("Applied by the referee", False), ("Told by the GM", True)):
        rows = sorted((one for one in POWERS.values() if one.story == story), key=lambda one: one.whole_name)
        lines += (f"## {title}", "", f"| {' | '.join(_COLUMNS)} |", "|" + "---|" * len(_COLUMNS), *map(_row, rows), "")
    return "\n".join(lines)
