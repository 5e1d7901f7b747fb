"""An area attack that is aimed at a square of the map, and whom its template catches (M11, M13)."""

from tapete_engine.base.frozen import Frozen
from tapete_engine.base.phrase import Phrase
from tapete_engine.geometry.squares import Box, steps_between
from tapete_engine.geometry.templates import Area, Template
from tapete_engine.model.map import Placement, Square
from tapete_engine.model.savage.weapon import SavageWeapon
from tapete_engine.savage.attack.modifiers import Attacker
from tapete_engine.savage.attack.targets import Mark, mark_in_scene, require_in_range
from tapete_engine.savage.lookup import crew_of, sheet_of
from tapete_engine.savage.scene import Scene, reach_of
from tapete_engine.savage.targets import SavageTarget
from tapete_engine.table.map.board import Board
from tapete_engine.table.map.scene import laid_area, require_board, require_within
from tapete_engine.table.play import Play


class Spot(Frozen):
    """Where an area attack is aimed, as it stood when the attack was declared."""

    encounter: str
    template: Template
    source: Placement
    at: Square
    mark: Mark
    """What the roll takes, whoever turns out to be under it. It names the attacker for want of a target."""

    @property
    def area(self) -> Area:
        return Area(self.template, self.source.box, self.at.point)

    def mark_on(self, play: Play, piece: str) -> Mark:
        crew = crew_of(play.state, piece) if piece in play.state.vehicles else None
        blow = self.mark.blow.but(target=piece, crew=crew)
        return self.mark.but(blow=blow, may_evade=self.mark.may_evade and crew is None)


def template_of(play: Play, weapon: SavageWeapon) -> Template:
    play.require(
        weapon.area, "not_applicable", Phrase("{weapon} is no area weapon; give `targets`.", weapon=weapon.label)
    )
    return weapon.template or ("medium" if weapon.ranged else "cone")


def aim_at(by: Attacker, at: Square) -> tuple[Spot, tuple[Mark, ...]]:
    """The marks are of those in sight. The hidden are found when it lands, so that nothing before betrays them."""
    play, sheet, weapon = by.play, by.sheet, by.weapon
    template, board = template_of(play, weapon), require_board(play, sheet.id)
    area = laid_area(play, board, sheet.id, template, at)
    pieces = (play.state.vehicles.get(one) or sheet_of(play, one) for one in board.under(area))
    in_sight = [piece for piece in pieces if not piece.hidden]
    distance = _distance(by, board, area, at, in_sight[0].id if in_sight else None)
    scene = Scene(SavageTarget(distance=distance, may_evade=by.options.may_evade))
    marks = []
    for piece in in_sight:
        play.require_free(piece)
        crew = crew_of(play.state, piece.id) if piece.id in play.state.vehicles else None
        marks.append(mark_in_scene(by, piece, crew, scene))
    mark = mark_in_scene(by, sheet, None, scene)
    spot = Spot(encounter=board.encounter.id, template=template, source=board.places[sheet.id], at=at, mark=mark)
    return spot, tuple(marks)


def _distance(by: Attacker, board: Board, area: Area, at: Square, nearest: str | None) -> float | None:
    """A blast is rolled at its square's range, and any other shape at that of the first whom it catches (S33)."""
    if not area.is_blast:
        distance = board.distance(by.sheet.id, nearest) if nearest else None
        return min(distance, by.weapon.range[2]) if distance and by.weapon.range else distance
    if not by.weapon.ranged:
        reach = reach_of(by.play.state, by.sheet, by.weapon)
        require_within(by.play, by.sheet.id, at.label, steps_between(area.source, Box(*at.point)), reach)
    distance = board.ground.distance(area.source, area.origin)
    require_in_range(by, at.label, distance)
    return distance
