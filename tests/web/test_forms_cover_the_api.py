"""Whatever a table's routes take has a form on the page, or a reason for having none.

A request's schema is listed with the files that hold its form, and each of its fields has to be named in their code.
That shows that nothing was forgotten. That the forms work is for the browser tests to show.
"""

import json
import re
from functools import cache
from pathlib import Path

import tapete_engine
from tests.web.test_files import OURS, WEB

DOCUMENT = json.loads((Path(__file__).parents[2] / "openapi/openapi.json").read_text(encoding="utf-8"))
SCHEMAS = DOCUMENT["components"]["schemas"]
WRITES = {
    (method, path.split("}", 1)[1]): operation
    for path, methods in DOCUMENT["paths"].items()
    for method, operation in methods.items()
    if path.startswith("/v1/tables/{") and method != "get"
}

# The agenda's offers come filled in, so what the engine writes in them is on the page too.
OFFERS = "offers overrides fields situations attack savage/candidates.py special/candidates.py"
ATTACK = f"{OFFERS} target-fields map-attack savage/effects/ways.py"
EDITOR = "editor sheet-forms skill-rows scopes copies settings"
BOARD = "board/editing board/draft board/aiming board/arms board/attacking board/sight"

FORMS = {
    "settings": "EditTable TableSettings",
    "settings rule-tables custom custom-powers": "Rules SavageOrders SpecialOrders",
    "rule-tables": "DiceTable DiceTableRow",
    "settings sheet": "Cost",
    "seats": "AddSeat EditSeat",
    EDITOR: "SavageSheet SpecialSheet Vehicle SavageSheetModifier SpecialSheetModifier Injury KnownPower",
    "weapon-fields sheet-forms": "SavageWeapon SavageItem Poison",
    "special-gear-fields sheet-forms": "SpecialWeapon SpecialItem",
    "conditions scopes": "Condition SetConditionRuling SetModifierRuling",
    "custom": "CustomEdge CustomCondition CustomTag Effect",
    ATTACK: "ResolveAttack AttackTarget AttackOptions Modifier",
    f"{ATTACK} core/queue queue-turn": "SetPlan PlanStep",
    "cast cast-fields cast-request cast-targets overrides fields situations": "Cast CastOptions CastTarget",
    "parts/powers": "MaintainPowerAction DropPowerAction",
    "learn-power": "LearnPowerAction",
    "custom-powers": "CustomPower",
    f"{OFFERS} savage/powers/offers.py": "SoulDrainAction RouseAction",
    "mob overrides": "MobAttack",
    "roll character-roll overrides": "RollNotation",
    "character-roll overrides fields situations": "RollTrait RollOpposed OpposedSide RollSpecial",
    "situations": "SituationsQuestion",
    "damage overrides attack weapon-fields": "ApplyDamage",
    f"{OFFERS} chase-groups": "ChaseManeuver",
    f"{OFFERS} board/playing": "MoveAction",
    OFFERS: """EndTurnAction EquipAction PutAwayAction ReloadAction StandAction RunUpkeepAction RunAction
        DropProneAction LeaveMeleeAction EnterMeleeAction DefendAction AimAction HoldAction ActNowAction CalmDownAction
        SupportAction InspireAction OfferCardAction TestAction GrappleAction EscapeAction ReleaseAction SpendBennyAction
        TakeWheelAction EngulfAction SurfaceAction TreatPoisonAction StabilizeAction HealAction GiveBennyAction
        BondAction StudyAction RigAction DrinkAction EaseCravingAction OtherAction PutOutAction WorkOnAction""",
    f"{OFFERS} gear": "DropAction GiveAction PickUpAction UseItemAction SpendMoneyAction AwardMoneyRuling",
    "unoffered": "LeadAction NominateAction BoardAction",
    "advance": "AdvanceAction",
    "message": "PostMessage",
    "views/now": "AnswerDecision CloseNoteRuling",
    "encounters combatants chase-groups": """StartEncounter JoinEncounter NewCombatants Chase ChaseGroup SetGroupRuling
        NextRoundRuling ChaseToFightRuling CallInitiativeRuling""",
    BOARD: "BattleMap Placement Terrain Square AreaQuestion PathQuestion",
    "campaign": "AdvanceClockRuling SetCounterRuling AwardBenniesRuling AwardXpRuling GrantAdvancesRuling",
    "sheet weapon-fields": """EndConditionRuling ApplyFatigueRuling SetMilitaryRankRuling ApplyPoisonRuling
        SetCrewRuling NameCostRuling RestoreHpRuling TurnToAshRuling""",
    "extended-actions": "SetTaskRuling",
    f"{OFFERS} scenes dice-tables views/scenes campaign character-roll": """StartChapterRuling CallRollRuling
        HurryRollCallRuling CloseRollCallRuling CallFearRuling SetDiceTableRuling RemoveDiceTableRuling
        CustomDiceTableRow RollDiceTable SetDramaticTaskRuling EndTaskRuling AttemptTaskAction""",
    "amend": "Amend",
    "views/submitted": "Declining",
    "webhooks core/push": "NewWebhook WebhookChanges PushKeys",
}
# Every command has these, and one set of fields gives them to any form that rolls or acts.
OVERRIDES = {"faces", "next_cards", "label", "force", "end_turn"}

# By schema, `Schema.field` or `*.field`.
REASONS = {
    "A client's own data, which no rule reads.": "*.meta MetaChanges",
    "Standing orders are set on the sheet, and a decision asks the rest.": """*.orders Orders *.use_skill
        AttackOptions.hit_location""",
    "The engine keeps it.": """*.lies_at Spot Enchantment RunningPower Condition.tried_by Condition.won_in_round
        Condition.enchantment Injury.ends_at_wounds Injury.until SavageSheet.attribute_raised_in
        SavageSheet.substitute_edges SavageSheet.skill_names""",
    "A ruling or an action sets it.": "SavageSheet.military_rank",
    "The turn's first action declares it.": "DeclareAction",
    "A bare number: the page rolls from a sheet, or by notation.": "RollSpecial.luck",
    "The table knows who is aboard.": """AttackTarget.driver AttackTarget.occupants ApplyDamage.driver
        ApplyDamage.occupants CastTarget.driver CastTarget.occupants""",
    "A power has one die, and strikes no bystander.": "CastTarget.assigned_dice CastTarget.adjacent_foes",
    "Newcomers are placed on the map afterwards.": "JoinEncounter.pieces",
    "A move is one tap on the map, and Extraction spares the first foes.": "MoveAction.slips_past",
    "It bears only on Notice.": "*Action.unprompted",
    "The track is numbered from 1, and grows backwards by itself.": "Chase.first_position",
    "The form has a field for each attribute that `/v1/rulesets` lists.": "SavageAttributes SpecialAttributes",
}
# Each has to move to `FORMS` once its form is there.
PENDING = {}
PENDING_ROUTES = set()


def _entries(*listings):
    return [name for listing in listings for names in listing for name in names.split()]


EXCUSED = _entries(REASONS.values(), PENDING.values())
FILES_OF = {name: files for files, names in FORMS.items() for name in names.split()}


@cache
def code_of(files):
    """Without comments, imports and the words that people read."""
    engine = Path(tapete_engine.__file__).parent
    paths = [
        engine / name if name.endswith(".py") else WEB / f"{name if '/' in name else f'dialogs/{name}'}.js"
        for name in files.split()
    ]
    source = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    idle = r'/\*.*?\*/|^\s*(?://|# |import )[^\n]*|""".*?"""|\bt\(\s*"[^"]*"'
    return frozenset(re.findall(r"\w+", re.sub(idle, "", source, flags=re.DOTALL | re.MULTILINE)))


def referred_to(part):
    if isinstance(part, dict) and "$ref" in part:
        yield part["$ref"].rpartition("/")[2]
    for inner in part.values() if isinstance(part, dict) else part if isinstance(part, list) else ():
        yield from referred_to(inner)


def request_schemas():
    found, waiting = {}, [name for operation in WRITES.values() for name in referred_to(operation.get("requestBody"))]
    while waiting:
        if (name := waiting.pop()) not in found:
            found[name] = SCHEMAS[name]
            waiting += referred_to(SCHEMAS[name])
    return {name.removesuffix("Input"): one["properties"] for name, one in found.items() if "properties" in one}


def is_drawn_from_its_schema(name, shape):
    """The forms for rules and orders make a field for any choice, flag, number, text or list of numbers."""
    shapes = shape.get("anyOf", [shape])
    plain = all(
        one["items"].get("type") == "integer" if "items" in one else one.get("type") not in (None, "object")
        for one in shapes
    )
    return name in ("Rules", "SavageOrders", "SpecialOrders") and plain


def without_a_form(schemas):
    for name, fields in schemas.items():
        if name not in FILES_OF:
            yield name
            continue
        code = code_of(FILES_OF[name])
        for field, shape in fields.items():
            word = shape.get("const", field) if field == "action" else field
            if word not in code and field not in OVERRIDES and not is_drawn_from_its_schema(name, shape):
                yield f"{name}.{field}"


def is_excused_by(excuse, gap):
    return gap.endswith(excuse[1:]) if excuse.startswith("*") else gap == excuse


def test_every_field_of_every_request_has_a_form_or_a_reason():
    gaps = without_a_form(request_schemas())
    assert [gap for gap in gaps if not any(is_excused_by(excuse, gap) for excuse in EXCUSED)] == []
    assert code_of(OFFERS) >= OVERRIDES


def test_nothing_is_listed_that_is_gone_or_has_a_form():
    schemas = request_schemas()
    gaps = list(without_a_form(schemas))
    assert [name for name in FILES_OF if name not in schemas] == []
    assert [excuse for excuse in EXCUSED if not any(is_excused_by(excuse, gap) for gap in gaps)] == []


def test_a_new_field_or_action_is_noticed():
    schemas = request_schemas()
    grown = schemas | {"JuggleAction": {}, "SavageWeapon": schemas["SavageWeapon"] | {"cursed": {"type": "boolean"}}}
    assert set(without_a_form(grown)) - set(without_a_form(schemas)) == {"JuggleAction", "SavageWeapon.cursed"}


def test_the_page_writes_to_every_route_of_a_table():
    page = "".join(OURS.values())
    unused = {path for _, path in WRITES if not all(f"/{part}" in page for part in re.findall(r"/([\w-]+)", path))}
    assert unused == PENDING_ROUTES
