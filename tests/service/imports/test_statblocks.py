import re
import textwrap
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tapete_engine import Refusal
from tapete_engine.base.names import fold
from tapete_engine.savage.stats import derived
from tapete_engine.table.state import TableState
from tapete_service.imports import read_file
from tests.support.refusals import refused

FILES = Path(__file__).parent / "files"
ENGLISH, SPANISH = ((FILES / name).read_text(encoding="utf-8") for name in ("patrol.txt", "bestiario.md"))
ATTRIBUTES = "Attributes: Agility d6, Smarts d6, Spirit d6, Strength d6, Vigor d6\n"


def read(text):
    return read_file(text.encode())


def one(text):
    (sheet,) = read(text).sheets
    return sheet


def weapons(sheet):
    return {weapon.id: (weapon.damage, weapon.ap, weapon.range) for weapon in sheet.weapons}


def test_english_blocks_in_plain_text():
    warden, eel = read(ENGLISH).sheets
    assert (warden.id, warden.name, warden.wild_card, eel.wild_card) == ("sump-warden", "Sump Warden", True, False)
    assert warden.edges == ("Hesitant", "Vow (Major, the pumps)", "Block", "Improved Level Headed", "Nerves of Steel")
    assert (warden.skills["notice"], [(m.applies_to, m.value) for m in warden.modifiers]) == ("d8", [(("notice",), 2)])
    assert weapons(warden) == {"boathook": ("Str+d6", 0, None), "navy-revolver-36": ("2d6", 1, (12, 24, 48))}
    assert all(kept in warden.notes for kept in ("Grit: 3", "lamp (d10 Notice)", "flooded levels"))
    assert (eel.attributes.strength, eel.pace, eel.size, eel.scale) == ("d12+2", 4, 4, "large")
    assert (eel.edges, weapons(eel)) == (("Low Light Vision", "Hardy"), {"bite-tail": ("Str+d8", 2, None)})


def test_printed_values_count_no_edge_or_armor_twice():
    effective = [derived(TableState(), sheet) for sheet in read(ENGLISH).sheets]
    assert [(one.parry, one.toughness) for one in effective] == [(8, 8), (6, 13)]


def test_spanish_blocks_in_markdown():
    (boss, miner), warnings = read(SPANISH)
    assert (boss.name, boss.wild_card, miner.name) == ("Capataz de la mina", True, "Minero")
    assert (boss.attributes.spirit, boss.attributes.strength) == ("d10", "d12+1")
    assert boss.skills == {"athletics": "d6", "common_knowledge": "d8", "shooting": "d8", "fighting": "d10"}
    assert (boss.pace, boss.parry, boss.toughness, boss.armor, boss.size) == (5, 8, 12, 4, 1)
    assert boss.edges == ("Block", "Iron Jaw", "Trepador de pozos")
    assert weapons(boss) == {
        "puno-de-hierro": ("Str+d6", 1, None),
        "pico-neumatico": ("Str+d8", 0, None),
        "remachadora": ("2d6+1", 0, (5, 10, 20)),
    }
    for reported in ("Plantilla de mutante", "Ciencias/Tácticas", "Esquiva, Frenesí"):
        assert any(reported in warning for warning in warnings)


def wrapped(width):
    return lambda text: "\n".join(
        textwrap.fill(line, width, break_long_words=False, break_on_hyphens=False) for line in text.split("\n")
    )


def as_bbcode(text):
    text = re.sub(r"(?m)^#+ (.*)", r"[size=150][b]\1[/b][/size]", text)
    return re.sub(r"(?m)^ *[*•] ", "[*]", re.sub(r"\*\*(.*?)\*\*", r"[b]\1[/b]", text))


SAVED = {
    "a BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-be"),
    "Windows-1252 and CRLF": lambda text: text.replace("\n", "\r\n").encode("windows-1252"),
    "hard spaces": lambda text: text.replace(" ", "\N{NO-BREAK SPACE}").encode(),
    "combining accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "terminal colours": lambda text: text.replace("d8", "\x1b[32md8\x1b[0m").encode(),
    "a PDF's bullets": lambda text: text.replace("•", "@-").encode(),
    "BBCode": lambda text: as_bbcode(text).encode(),
    **{f"wrapped at {width}": lambda text, width=width: wrapped(width)(text).encode() for width in range(34, 100, 3)},
}
TYPED = {
    "capitals": str.upper,
    "lower case": str.lower,
    "no accents": lambda text: re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text)),
    "wrapped capitals": lambda text: wrapped(60)(text.upper()),
    "blank lines between": lambda text: text.replace("\n", "\n\n"),
}


@pytest.mark.parametrize("text", [ENGLISH, SPANISH], ids=["English", "Spanish"])
class TestTheSameText:
    @pytest.mark.parametrize("way", SAVED)
    def test_gives_the_same_sheets_however_it_is_saved(self, text, way):
        assert read_file(SAVED[way](text)).sheets == read(text).sheets

    @pytest.mark.parametrize("way", TYPED)
    def test_gives_the_same_sheets_but_for_spelling_however_it_is_typed(self, text, way):
        found, expected = ([fold(s.model_dump_json()) for s in read(one).sheets] for one in (TYPED[way](text), text))
        assert found == expected


def test_one_run_on_line_with_no_name():
    text = f"{ATTRIBUTES.strip()} Skills: Notice d8 Pace: 6; Toughness: 6 (1) Edges: Rich Gear: dart (3/6/12, d4)"
    (sheet,), warnings = read(text)
    assert (sheet.skills, sheet.toughness, sheet.edges) == ({"notice": "d8"}, 6, ("Rich",))
    assert (weapons(sheet), warnings) == ({"dart": ("d4", 0, (3, 6, 12))}, ("character: no name was found.",))


def test_blocks_with_nothing_between_them_keep_their_names():
    sheets = read(
        f"Rat\n{ATTRIBUTES}Edges: Quick\nRat\n{ATTRIBUTES}Gear: Rope\nOld Tom\nHe limps.\n{ATTRIBUTES}"
    ).sheets
    assert [(sheet.id, sheet.edges) for sheet in sheets] == [("rat", ("Quick",)), ("rat-2", ()), ("old-tom", ())]


@pytest.mark.parametrize(
    "text",
    [
        "Name: Rat\nAGI d8, SMA d4, SPI d6, STR d6, VIG d6\nSkills: d6 Fighting\nPace 6, Parry 5, Toughness 5",
        "# Rat\n## Attributes\n- Agility: d8\n- Smarts: d4\n## Skills\n- Fighting: d6\n\nParry: 5",
        "Rat\n===\n| Agility | Smarts | Spirit | Strength | Vigor |\n|-|-|-|-|-|\n| d8 | d4 | d6 | d6 | d6 |\n\n"
        "__Skills__: Fighting d6\n\n| Pace | Parry |\n|-|-|\n| 6 | 5 |",
        "<h2>Rat</h2><p><b>Attributes:</b> Agility&nbsp;d8<br><b>Skills:</b> Fighting d6<br>Parry: 5</p>",
        '[spoiler="Rat"][color=#a00]Attributes[/color]: Agility d8\n[u]Skills:[/u] Fighting d6\nParry: 5[/spoiler]',
    ],
)
def test_other_layouts(text):
    rat = one(text)
    assert (rat.name, rat.attributes.agility, rat.skills, rat.parry) == ("Rat", "d8", {"fighting": "d6"}, 5)


def test_abilities_and_gear_need_no_bullets_or_brackets():
    sheet = one(
        f"{ATTRIBUTES}Gear:\nAxe: Str+d8\nBow: Range 12/24/48, 2d6\nSpecial Abilities: Claws: Str+d4. Size -1: Small."
    )
    assert (list(weapons(sheet)), sheet.size) == (["axe", "bow", "claws"], -1)


@pytest.mark.parametrize(("toughness", "armor"), [("Toughness: 7\n", 2), ("", 2), ("Toughness: 5\n", 0)])
def test_armor_comes_from_the_gear_only_if_toughness_has_room_for_it(toughness, armor):
    assert one(f"{ATTRIBUTES}{toughness}Gear: Mail (+2)").armor == armor


@pytest.mark.parametrize(
    ("line", "reported"),
    [
        ("Skills: Fighting d7", "Fighting d7"),
        ("Skills: Fighting d6, Fighting d8", "d8"),
        ("Parry: 5 or 6 with a shield", "with a shield"),
        ("Toughness: 99999", "99999"),
        ("Gear: Net gun (12/24/48, special)", "Net gun"),
        ("Gear: Gun (24/12/48, 2d6)", "rising order"),
    ],
)
def test_what_is_not_understood_is_reported(line, reported):
    assert reported in " ".join(read(f"Rat\n{ATTRIBUTES}{line}").warnings)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "No character"),
        (b"Dear GM, I cannot come.", "No character"),
        (b"%PDF-1.7", "a PDF"),
        (b"\x81\x8d\x8f", "not text in UTF-8"),
        (ATTRIBUTES.encode() * 1001, "at most 1,000"),
        (b"a" * 1_000_001, "at most 1,000,000"),
    ],
    ids=range(6),
)
def test_a_file_with_no_character_is_refused_with_the_cause(content, cause):
    with refused("unreadable_file", cause):
        read_file(content)


@given(st.data(), st.sampled_from([ENGLISH, SPANISH]))
def test_a_damaged_text_gives_valid_sheets_or_a_refusal(data, text):
    junk = st.text(max_size=4) | st.sampled_from(["(", ")", "\n\n", ":", "•", "&#1;", "&#0;", "d999", "9" * 30, "|"])
    for _ in range(data.draw(st.integers(1, 8))):
        at = data.draw(st.integers(0, len(text)))
        text = text[:at] + data.draw(junk) + text[at + data.draw(st.integers(0, 30)) :]
    try:
        sheets = read(text).sheets
    except Refusal:
        return
    assert [type(sheet).model_validate_json(sheet.model_dump_json()) for sheet in sheets] == list(sheets)
