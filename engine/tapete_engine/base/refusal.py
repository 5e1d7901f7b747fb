"""Why a command is refused. The codes are stable, and docs/errors.md lists them."""

from typing import Literal

MalformedCode = Literal[
    "invalid_request",
    "invalid_notation",
    "unreadable_file",
    "too_complex",
    "impossible_face",
    "impossible_card",
    "unknown_weapon",
    "unknown_power",
    "invalid_power_modifier",
    "unknown_group",
    "unknown_option",
]
MissingCode = Literal[
    "unknown_character",
    "unknown_vehicle",
    "unknown_encounter",
    "unknown_decision",
    "unknown_seat",
    "unknown_note",
    "unknown_submitted_sheet",
    "unknown_task",
    "unknown_roll_call",
    "unknown_dice_table",
]
ForbiddenCode = Literal["gm_only", "not_your_character", "read_only_seat", "faces_not_allowed"]
IllegalCode = Literal[
    "wrong_system",
    "id_taken",
    "limit_reached",
    "in_use",
    "sheet_changed",
    "decision_pending",
    "decision_closed",
    "nothing_to_undo",
    "not_amendable",
    "not_in_encounter",
    "in_encounter",
    "out_of_turn",
    "no_actions_left",
    "already_declared",
    "once_a_turn",
    "cannot_act",
    "cannot_move",
    "no_bennies",
    "no_power_points",
    "out_of_range",
    "no_line_of_fire",
    "no_ammunition",
    "weapon_unusable",
    "overloaded",
    "requirement_unmet",
    "not_applicable",
]


class Refusal(Exception):
    """A command that was not carried out: nothing was rolled and nothing changed."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail


class Malformed(Refusal):
    """The request makes no sense, whatever the state of the table."""

    def __init__(self, code: MalformedCode, detail: str) -> None:
        super().__init__(code, detail)


class Missing(Refusal):
    """The request names something that does not exist, or that the caller may not see."""

    def __init__(self, code: MissingCode, detail: str) -> None:
        super().__init__(code, detail)


class Forbidden(Refusal):
    """The caller's seat may not do this."""

    def __init__(self, code: ForbiddenCode, detail: str) -> None:
        super().__init__(code, detail)


class Illegal(Refusal):
    """The request is well formed, and the rules or the state refuse it."""

    def __init__(self, code: IllegalCode, detail: str) -> None:
        super().__init__(code, detail)


class Overrun(Illegal):
    """One command has done as much work as it may."""

    def __init__(self, detail: str) -> None:
        super().__init__("limit_reached", detail)
