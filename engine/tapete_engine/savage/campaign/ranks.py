"""Military rank (S51)."""

from typing import Literal

from tapete_engine.base.frozen import Id
from tapete_engine.base.names import fold
from tapete_engine.model.savage.catalogue import EDGES
from tapete_engine.model.savage.catalogue.leadership import MILITARY_EDGES, SUBSTITUTE_EDGES, MilitaryRank
from tapete_engine.model.savage.catalogue.rows import Taken
from tapete_engine.savage.bennies import orders_of
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.effects.requirements import rank_at, unmet_requirement
from tapete_engine.savage.events.sheets import MilitaryRankSet
from tapete_engine.savage.lookup import savage, sheet_of
from tapete_engine.table.actions import Command, Option, Steps
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.questions import Prompt, Question


class SetMilitaryRank(Command, tag="set_military_rank"):
    """Promote or demote. A character who already has one of the rank's Edges is asked to pick another."""

    action: Literal["set_military_rank"]
    character: Id
    """The id of whoever gets the rank."""
    military_rank: MilitaryRank | None
    """Null takes the rank away, with its Edges (S51)."""

    def begin(self, play: Play) -> Steps:
        sheet = savage(play.find(self.character))
        granted = MILITARY_EDGES[self.military_rank] if self.military_rank else ()
        kept = {edge: other for edge, other in sheet.substitute_edges.items() if edge in granted}
        play.emit(MilitaryRankSet(character=sheet.id, military_rank=self.military_rank, substitute_edges=kept))
        return tuple(PickRankEdge(character=sheet.id, edge=edge) for edge in granted)


class PickRankEdge(Question, tag="rank_edge"):
    character: Id
    edge: str

    def choices(self, play: Play) -> list[str]:
        sheet = sheet_of(play, self.character)
        granted = MILITARY_EDGES[sheet.military_rank] if sheet.military_rank else ()
        owned = self.edge in sheet.edges or self.edge in sheet.substitute_edges.values()
        if self.edge not in granted or not owned or self.edge in sheet.substitute_edges:
            return []
        effects, rank = effects_of(play.state, sheet.but(conditions=())), rank_at(sheet.advances)
        open_to_them = (name for name in SUBSTITUTE_EDGES if name not in (*effects.edges, *granted))
        return [name for name in open_to_them if not unmet_requirement(sheet, effects, Taken(EDGES[name]), rank)]

    def prompt(self, play: Play) -> Prompt:
        offered = tuple(Option(id=fold(name), label=name) for name in self.choices(play)) or (Option(id="none"),)
        ordered = None if orders_of(play, self.character).rank_edge == "ask" else offered[0].id
        return Prompt(self.character, offered, ordered, details={"edge": self.edge})

    def answered(self, play: Play, choice: Choice) -> Steps:
        sheet = sheet_of(play, self.character)
        if picked := next((name for name in self.choices(play) if fold(name) == choice.option), None):
            edges = {**sheet.substitute_edges, self.edge: picked}
            play.emit(MilitaryRankSet(character=sheet.id, military_rank=sheet.military_rank, substitute_edges=edges))
        return ()
