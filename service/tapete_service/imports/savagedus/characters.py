"""One character of an export. Its numbers are totals, with every Edge and piece of gear already in them."""

import re
from collections.abc import Iterator

from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.catalogue import WHOLE
from tapete_engine.model.savage.traits import ATTRIBUTES, SKILLS
from tapete_engine.savage.stats import USUAL_PACE
from tapete_service.imports.bonuses import add_total, effects_on, hold, set_total_size
from tapete_service.imports.draft import Draft
from tapete_service.imports.outfit import add_attack_of_ability, add_known_power, set_power_points
from tapete_service.imports.records import Record
from tapete_service.imports.savagedus.gear import read_gear
from tapete_service.imports.text import plain, quoted

_DIE = re.compile(r"1?d([0-9]{1,2})([+-][0-9]{1,2})?(?![0-9])")
_WITH_ARMOR = re.compile(r"([0-9]{1,4})(?: ?\( ?([0-9]{1,4}))?")
_MARKS = ("toughnessTotal", "toughnessAsRead", "paceTotal", "parryTotal", "savagedUsShareURL", "appVersion")
_NOTED = {"Species": "race", "Profession": "professionOrTitle", "Framework": "iconicFramework"}
_UNREAD = {
    "usesSanity": ("sanity", Phrase("Sanity")),
    "usesStrain": ("strainCurrent", Phrase("Strain")),
    "wealthDieActive": ("wealthDieValue", Phrase("the Wealth die")),
}
_ARCANE_LINES = ("powers", "power_points")
_USUAL_WOUNDS = _USUAL_BENNIES = 3
_MAX_NAME = 200


def is_export(record: Record) -> bool:
    return isinstance(record.get("attributes"), list) and record.get(*_MARKS) is not None


def is_save_file(record: Record) -> bool:
    """The builder's own file, which names Edges and gear only by their numbers in the site's books."""
    return record.get("attribute_assignments") is not None


def read_export(export: Record) -> Iterator[Draft]:
    """The character, and then its allies."""
    allies = export.records("alliedExtras")
    yield _read_character(export)
    for ally in allies:
        yield _read_character(Record(ally.fields))


def _read_character(export: Record) -> Draft:
    draft = export.draft
    for trait in (*export.records("attributes"), *export.records("skills")):
        _read_trait(trait)
    abilities = _read_edges(export)
    _read_standing(export)
    _read_body(export)
    _read_powers(export)
    read_gear(export)
    for ability in abilities:
        add_attack_of_ability(draft, ability.name, ability.text("description"))
    for label, path in _NOTED.items():
        draft.note(label, export.text(path))
    for setting, (path, what) in _UNREAD.items():
        if export.flag(setting):
            draft.leave_unapplied(Phrase("{what} ({amount})", what=what, amount=export.text(path)[:20]))
    if charisma := export.number("charisma"):
        draft.leave_unapplied(Phrase("{what} ({amount})", what=Phrase("Charisma"), amount=charisma))
    draft.description = f"{export.text('description')} {export.text('background')}"
    return draft


def _read_trait(trait: Record) -> None:
    """`value` is the die as printed. For creatures and languages it lacks the bonus, which is in `mod`."""
    draft, name = trait.draft, trait.name or trait.text("label")
    if fold(name) == "unskilled":
        return
    printed = _DIE.match(plain(trait.text("value")).replace(" ", ""))
    sides = int(printed[1]) if printed else trait.number("dieValue")
    if not sides:
        draft.warn(Phrase("{name} has no die, and was left out.", name=quoted(name)))
        return
    plus = int(printed[2]) if printed and printed[2] else trait.number("mod") or 0
    skill, attribute = draft.add_trait(name, sides, plus), trait.text("attribute").lower()
    if skill and skill not in (*SKILLS, *ATTRIBUTES) and attribute in ATTRIBUTES:
        draft.fields.setdefault("skill_attributes", {})[skill] = attribute


def _read_edges(export: Record) -> list[Record]:
    """Returns the abilities."""
    draft = export.draft
    for edge in export.records("edges"):
        draft.add_edge(edge.name)
    for hindrance in export.records("hindrances"):
        unsaid = hindrance.flag("major") and "major" not in plain(hindrance.name)
        head, bracket, rest = hindrance.name.partition("(")
        draft.add_edge(f"{head.strip()} (Major{f', {rest}' if bracket else ')'}" if unsaid else hindrance.name)
    arcane = bool(export.get("abs"))
    abilities = [one for one in export.records("abilities") if not (arcane and fold(one.name) in _ARCANE_LINES)]
    for ability in abilities:
        draft.add_ability(ability.name, ability.text("description"))
        if not export.flag("playerCharacter") or not WHOLE.read(ability.name[:_MAX_NAME]):
            draft.note(ability.name, ability.text("description"))
    return abilities


def _read_standing(export: Record) -> None:
    """Its `bennies` are those that it starts with, so the table's own pool takes their place."""
    draft, fields = export.draft, export.draft.fields
    player = export.flag("playerCharacter")
    fields |= {"player": player, "wild_card": player or export.flag("wildcard")}
    counts = {"wounds": "wounds", "fatigue": "fatigue", "advances": "advancesCount"}
    fields |= {field: value for field, path in counts.items() if (value := export.number(path))}
    if money := export.amount("wealth"):
        fields["money"] = money
    if fields["wild_card"] and (limit := export.number("woundsMax")) and limit != _USUAL_WOUNDS:
        fields["max_wounds"] = limit
    if player and (bennies := export.number("benniesMax", "bennies")):
        add_total(draft, "bennies", bennies - _USUAL_BENNIES, "starting_bennies")


def _read_body(export: Record) -> None:
    draft, fields = export.draft, export.draft.fields
    as_read = _WITH_ARMOR.match(export.text("toughnessAsRead"))
    totals = {
        # Parry is 0 for a character whose setting has no Fighting.
        "parry": export.number("parryTotal"),
        "toughness": export.number("toughnessTotal") or (as_read and int(as_read[1])),
        "armor": export.number("armorValue") or (as_read and int(as_read[2] or 0)),
    }
    fields |= {field: value for field, value in totals.items() if value}
    if export.flag("heavyArmor"):
        fields["heavy_armor"] = True
    set_total_size(draft, export.number("size") or 0)
    if (pace := export.number("paceTotal")) is not None:
        fields["pace"] = pace
        if pace == USUAL_PACE:
            hold(draft, "pace")
    if running := _DIE.fullmatch(written := plain(export.text("runningDie")).replace(" ", "")):
        fields["running_die"] = f"d{running[1]}"
        # The engine takes the 1 of a limp's d4-1 off by itself.
        limps = any(effects_on(draft, "runs_below_d4", "grant"))
        add_total(draft, "running", 0 if limps else int(running[2] or 0), "running_total")
    elif written:
        draft.not_understood(Phrase("the running die"), written)


def _read_powers(export: Record) -> None:
    pools = []
    for background in export.records("abs"):
        most, left = background.number("powerPointsMax") or 0, background.number("powerPointsCurrent")
        pools.append((most if left is None else left, most))
        for power in background.records("powers"):
            skill = power.text("arcaneSkillName") or background.text("arcaneSkill")
            core = power.text("originalName", "bookPowerName")
            add_known_power(export.draft, power.text("customName", "name"), core, power.text("trappings"), skill)
            if power.number("skillModifier"):
                export.draft.leave_unapplied(Phrase("the modifier to cast {name}", name=quoted(power.name)))
    set_power_points(export.draft, pools)
    if export.flag("noPowerPoints") and pools:
        export.draft.leave_unapplied(Phrase("casting without Power Points"))
