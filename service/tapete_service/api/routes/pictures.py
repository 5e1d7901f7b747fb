"""An encounter's map as a picture or a grid of text, and links that a forum can embed."""

from typing import Annotated, Any, Literal

from fastapi import Path, Query, Request, Response

from tapete_engine.base.access import Tailored
from tapete_engine.base.frozen import Id
from tapete_engine.base.guarded import Guarded
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Forbidden, Missing
from tapete_engine.model.either import Encounter
from tapete_engine.model.map import BattleMap
from tapete_engine.referee.reader import Reader
from tapete_service.api.callers import Caller, tables_of
from tapete_service.api.routers import open_router, table_router
from tapete_service.api.routes.point_of_view import PointOfView
from tapete_service.api.routes.words import Post, WhichEncounter
from tapete_service.api.style import FullStyle, TextLanguage
from tapete_service.pictures.map_svg import Picture, map_picture
from tapete_service.pictures.png import as_png
from tapete_service.store.access import Credentials
from tapete_service.store.moments import Moment, key_to, look_back, revoke
from tapete_service.text import Language
from tapete_service.text.map_grid import map_grid
from tapete_service.text.words import Words

router = table_router("Text")
linked = open_router("Text", 404, 422, 503)

Format = Literal["svg", "png"]
WhichFormat = Annotated[Format, Path(alias="format", description="The kind of file.")]
Key = Annotated[str, Path(max_length=2_000, description="From a table's `map-links`.")]
_MEDIA = {"svg": "image/svg+xml", "png": "image/png"}
_IMAGES: dict[int | str, dict[str, Any]] = {
    200: {
        "description": "The picture.",
        "content": {media: {"schema": {"type": "string", "format": "binary"}} for media in _MEDIA.values()},
    }
}
_INERT = {"X-Content-Type-Options": "nosniff", "Content-Security-Policy": "default-src 'none'"}


class MapLink(Guarded):
    """Addresses of one moment of a map, as a spectator sees it. They need no token, and open nothing else."""

    key: Annotated[str, Tailored()]
    """The part of both URLs before the extension, by which the GM can revoke them."""
    png: Annotated[str, Tailored()]
    """The URL of the picture that most forums take."""
    svg: Annotated[str, Tailored()]
    """The URL of the one that scales."""
    text: Annotated[str, Tailored()]
    """The PNG as an image in the markup, ready to paste."""


def _mapped(reader: Reader, encounter_id: str | None) -> tuple[Encounter, BattleMap]:
    for one in reversed(reader.encounters()):
        if encounter_id in (None, one.id) and one.map:
            return one, one.map
    which = Phrase("under way") if encounter_id is None else Phrase("{name!r}", name=encounter_id)
    raise Missing("unknown_encounter", Phrase("There is no encounter {which} with a map.", which=which))


def _drawn(reader: Reader, encounter_id: str | None, language: Language) -> Picture:
    return map_picture(reader, language, *_mapped(reader, encounter_id))


async def _image(picture: Picture, kind: Format, caching: str) -> Response:
    body = picture.svg if kind == "svg" else await as_png(picture)
    headers = _INERT | {"Cache-Control": caching, "Vary": "Accept-Language"}
    return Response(body, media_type=_MEDIA[kind], headers=headers)


@router.get("/text/map", response_model=Post)
async def get_map_text(point_of_view: PointOfView, style: FullStyle, encounter: WhichEncounter = None) -> Response:
    """An encounter's map as a grid of text, with a key to its pieces."""
    return await point_of_view.answer(lambda it: Post(text=map_grid(Words(it, style), *_mapped(it, encounter))))


@router.get("/map.{format}", response_class=Response, responses=_IMAGES)
async def get_map_picture(
    point_of_view: PointOfView, kind: WhichFormat, language: TextLanguage, encounter: WhichEncounter = None
) -> Response:
    """An encounter's map as the seat sees it, with coordinates, sides, wounds and conditions."""
    return await _image(await point_of_view.look(lambda it: _drawn(it, encounter, language)), kind, "no-store")


@router.post("/map-links", status_code=201)
async def make_map_link(
    request: Request,
    caller: Caller,
    style: FullStyle,
    encounter: Annotated[Id | None, Query(description="The encounter's id; by default, the newest with a map.")] = None,
) -> MapLink:
    """A link to the map as a spectator sees it now. It shows that moment until it is revoked, or the table deleted."""
    moment = await tables_of(request).visit(
        caller, lambda it: Moment(caller.table, _mapped(it.as_spectator(), encounter)[0].id, it.head)
    )
    key = await key_to(request.app.state.database, moment)
    png, svg = (f"{request.base_url}v1/maps/{key}.{kind}?lang={style.language}" for kind in ("png", "svg"))
    embedded = {"plain": png, "markdown": f"![]({png})", "bbcode": f"[img]{png}[/img]"}
    return MapLink(key=key, png=png, svg=svg, text=embedded[style.markup])


async def _revoke(request: Request, caller: Credentials, key: str | None) -> None:
    if not await tables_of(request).visit(caller, lambda it: it.seat.is_gm):
        raise Forbidden("gm_only", Phrase("Only the GM may revoke links."))
    await revoke(request.app.state.database, caller.table, key)


@router.delete("/map-links", status_code=204, response_description="They are revoked.")
async def revoke_map_links(request: Request, caller: Caller) -> None:
    """Revoke every link made so far to this table's maps, whoever made it. For the GM."""
    await _revoke(request, caller, None)


@router.delete("/map-links/{key}", status_code=204, response_description="It is revoked.")
async def revoke_map_link(request: Request, key: Key, caller: Caller) -> None:
    """Revoke one link to a map of this table. For the GM."""
    await _revoke(request, caller, key)


@linked.get("/maps/{key}.{format}", response_class=Response, responses=_IMAGES)
async def get_linked_map(
    request: Request,
    key: Key,
    kind: WhichFormat,
    language: TextLanguage,
) -> Response:
    """One moment of a map, as a spectator saw it. It needs no token."""
    database, tables = request.app.state.database, tables_of(request)
    picture = await look_back(database, tables, key, lambda reader, encounter: _drawn(reader, encounter, language))
    return await _image(picture, kind, "public, max-age=3600")
