"""The manual and the code agree."""

import re
from pathlib import Path

from tapete_engine.model.savage.catalogue import EDGES
from tapete_engine.model.savage.settings import SavageSettings
from tapete_service.api.problems import STATUS_OF
from tapete_service.specs.manual import catalogue_page
from tapete_service.specs.power_list import power_list_page
from tests.support.table import ACTION, RULING

ROOT = Path(__file__).parents[2]
PAGES = {page: page.read_text(encoding="utf-8") for page in (ROOT / "README.md", *(ROOT / "docs").rglob("*.md"))}
RULES = "".join(text for page, text in PAGES.items() if page.parent.name == "rules")
TESTS = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "tests").rglob("test_*.py"))
NAMED_BY_TESTS = {word.upper() for name in re.findall(r"def test_(\w+)", TESTS) for word in name.split("_")}


def test_the_manual_has_every_rule_and_every_rule_has_a_test():
    documented = set(re.findall(r"\*\*([SCF]\d+)\b", RULES))
    assert documented == {f"{game}{n}" for game, last in (("S", 58), ("C", 23), ("F", 33)) for n in range(1, last + 1)}
    assert documented - NAMED_BY_TESTS == set()


def test_every_rule_of_fear_tasks_poison_areas_and_weapons_is_in_the_manual_and_has_a_test():
    documented = set(re.findall(r"\*\*(T\d+)\b", RULES))
    assert documented >= {f"T{n}" for n in range(1, 24)}
    assert documented - NAMED_BY_TESTS == set()


def test_every_general_rule_of_edges_is_in_the_manual_and_has_a_test():
    documented = set(re.findall(r"\*\*(G\d+)\b", RULES))
    assert documented == {f"G{n}" for n in range(1, 8)}
    assert documented - NAMED_BY_TESTS == set()


def test_every_rule_of_powers_is_in_the_manual_and_has_a_test():
    documented = set(re.findall(r"\*\*(P\d+)\b", RULES))
    assert documented == {f"P{n}" for n in range(1, 18)}
    assert documented - NAMED_BY_TESTS == set()
    assert PAGES[ROOT / "docs" / "rules" / "power-list.md"] == power_list_page()


def test_the_catalogue_page_is_current():
    assert PAGES[ROOT / "docs" / "rules" / "catalogue.md"] == catalogue_page()


def test_every_setting_edge_and_action_is_in_the_manual():
    actions = [name for union in (ACTION, RULING) for name in union.json_schema()["discriminator"]["mapping"]]
    manual = "".join(PAGES.values())
    assert [name for name in (*SavageSettings.model_fields, *actions) if f"`{name}`" not in manual] == []
    assert [name for name in EDGES if name not in RULES] == []


def test_every_error_code_is_listed_with_its_status_and_tested():
    listed = re.findall(r"^\| (\d{3}) \| `(\w+)`", PAGES[ROOT / "docs" / "errors.md"], re.MULTILINE)
    assert {code: int(status) for status, code in listed} == STATUS_OF
    assert [code for code in STATUS_OF if f'"{code}"' not in TESTS] == []


def test_no_link_is_broken():
    links = ((page, link) for page, text in PAGES.items() for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", text))
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def test_every_link_to_a_section_finds_its_heading():
    def anchors(page):
        headings = re.findall(r"^#+ (.+)", PAGES[page], re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    links = ((page, *one) for page, text in PAGES.items() for one in re.findall(r"\]\(([\w./-]*)#([^)]+)\)", text))
    lost = [
        (page.name, file, section)
        for page, file, section in links
        if section not in anchors((page.parent / file).resolve() if file else page)
    ]
    assert lost == []
