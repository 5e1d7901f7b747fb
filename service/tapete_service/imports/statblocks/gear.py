"""A list of gear: weapons, armor, money and other things, with how many there are of each."""

import re

from tapete_service.imports.draft import Draft
from tapete_service.imports.statblocks.armor import Armor
from tapete_service.imports.statblocks.attacks import ARMS, name_and_numbers, read_attack
from tapete_service.imports.text import BULLET, masked, plain, split, trimmed
from tapete_service.imports.weapons import weapon_stats

_END = re.compile(r"(?<![0-9]),|,(?![0-9]{3})|[;•]|(?<!\bmin)(?<!\bft)\.\s|(?<=\))\s(?:and|or|y|o|e|u)\s")
_BULLET = re.compile(BULLET)
_AND = re.compile(r"(?:and|or|y|o) ")
_UNITS = r"(?:ft|feet|foot|yards?|m|meters?|metres?|metros?|pies|mm|gauge|lbs?|kg|days?|dias?|handed|manos)\b"
_QUANTITY = re.compile(
    rf"^([0-9]{{1,4}}) ?[x×]? (?!{_UNITS})(?=[a-z])| \(?[x×] ?([0-9]{{1,4}})\)?$"
    r"| \(([0-9]{1,3})\)$| ([0-9]{1,4})[x×]$"
)
_AMOUNT = r"([0-9]{1,3}(?:[,.][0-9]{3}){1,3}|[0-9]{1,12})([.,][0-9]{1,2})?"
_COINS = r"[$€£]|gp|mo|gold(?: coins| pieces)?|coins|credits|dollars|monedas(?: de oro)?|creditos|dolares|euros"
_MONEY = re.compile(rf"[$€£] ?{_AMOUNT}|{_AMOUNT} ?(?:{_COINS})")
_BARE_MONEY = re.compile(_AMOUNT)
_HEDGE = re.compile(r"etc\b|typically|usually|varies|any|as |see |may |they |normalmente|suelen?|pueden?|segun|varia")
_DETAIL = re.compile(r" ?\(|: ")
# `Rifle 24/48/96, 2d8, AP 2`, with no brackets to hold it together.
_MORE_NUMBERS = re.compile(
    r"(?:(?:damage|dano|ap|pa|rof|cdf|shots|reach|range|alcance|min\.? str):? [-0-9d]"
    r"|(?:[0-9]d[0-9]+(?:\+[0-9]+)?|[sml]bt)$"
    r"|(?:(?:damage|dano):? )?(?:str|fue) ?\+)"
)
_NEXT_USE = re.compile(r"(?:;| or| o) ")
_NAME_OF_A_USE = re.compile(r"(?!range|alcance|distancia|damage|dano)([a-z][a-z ]{0,30}?) ?[-:] ?")
_MOST_WORDS = 7
_HAS_A_RULE = re.compile(r"[+−–-][0-9]|\b[0-9]?d[0-9]|\(\.[0-9]{2}|[0-9] ?mm\b")


def read_gear(text: str, draft: Draft, armor: Armor) -> None:
    items: list[str] = []
    for part in split(text, _BULLET if text.lstrip().startswith(BULLET) else _END):
        if items and _MORE_NUMBERS.match(plain(part)) and name_and_numbers(items[-1])[1]:
            items[-1] += f", {part}"
        else:
            items.append(part)
    for item in items:
        read_item(item[joined.end() :] if (joined := _AND.match(plain(item))) else item, draft, armor)


def read_item(item: str, draft: Draft, armor: Armor) -> None:
    if read_money(item, draft):
        return
    name, numbers = name_and_numbers(item)
    name, quantity = _counted(trimmed(name))
    uses = _uses(name, numbers) if numbers else []
    if sum(read_attack(draft, *use, carried=True, listed=True, quantity=quantity) for use in uses):
        return
    worn = armor.read_worn(item)
    cut = _DETAIL.search(masked(item)) if quantity is None or numbers else None
    name, more = _counted(item[: cut.start()]) if cut else (name, quantity)
    detail = trimmed(item[cut.start() :]) if cut else ""
    if not worn and (ARMS.search(plain(name)) or _HAS_A_RULE.search(detail)):
        draft.leave_unapplied(item)
    if any(map(str.isalpha, name)) and name.count(" ") < _MOST_WORDS and not _HEDGE.match(plain(name)):
        detail = detail[1:-1] if re.fullmatch(r"\([^()]*\)", detail) else detail
        draft.add_item(name, 1 if more is None else more, detail, state="equipped" if worn else "stowed")


def _uses(name: str, numbers: str) -> list[tuple[str, str]]:
    """Two barrels or loads in one bracket are two weapons, so that neither takes the other's numbers."""
    parts = _NEXT_USE.split(numbers.strip().removeprefix("(").removesuffix(")"))
    if len(parts) < 2 or not all({"range", "damage"} <= weapon_stats(part).keys() for part in parts):
        return [(name, numbers)]
    uses = []
    for place, part in enumerate(parts, 1):
        label = _NAME_OF_A_USE.match(plain(part))
        uses.append((f"{name} ({part[: label.end(1)] if label else place})", part[label.end() if label else 0 :]))
    return uses


def read_money(text: str, draft: Draft, *, labelled: bool = False) -> bool:
    """A second sum may be in another coin, so it is not added to the first."""
    words = plain(trimmed(text))
    found = _MONEY.fullmatch(words) or (labelled and _BARE_MONEY.fullmatch(words))
    if not found or "money" in draft.fields:
        return False
    whole, *cents = filter(None, found.groups())
    draft.fields["money"] = float(re.sub("[,.]", "", whole) + "".join(cents).replace(",", "."))
    return True


def _counted(name: str) -> tuple[str, int | None]:
    """A number before a singular is a calibre or a length, as in `45 pistol`."""
    found = _QUANTITY.search(words := plain(name))
    if found and (not found[1] or re.search(r"s\b|^1 |^[0-9]+ ?[x×] ", words)):
        return trimmed(name[: found.start()] + name[found.end() :]), int(found[found.lastindex or 1])
    return name, None
