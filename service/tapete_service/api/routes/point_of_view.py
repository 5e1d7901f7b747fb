"""Whose view a text route puts into words."""

from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple, TypeVar

from fastapi import Depends, Query, Request, Response

from tapete_engine.base.guarded import Guarded
from tapete_service.api.callers import Caller, answer_from_log, answer_from_table, tables_of
from tapete_service.store.access import Credentials
from tapete_service.store.visit import Visit

_Seen = TypeVar("_Seen")
_WHOSE = "With `spectator`, the text has nothing that is secret from anybody, so it is safe to publish."


class _PointOfView(NamedTuple):
    request: Request
    caller: Credentials
    is_public: bool

    async def answer(self, write: Callable[[Visit], Guarded]) -> Response:
        return await answer_from_table(self.request, self.caller, lambda visit: write(self._chosen(visit)))

    async def answer_from_log(self, write: Callable[[Visit], Guarded]) -> Response:
        return await answer_from_log(self.request, self.caller, lambda visit: write(self._chosen(visit)))

    async def look(self, look: Callable[[Visit], _Seen]) -> _Seen:
        return await tables_of(self.request).visit(self.caller, lambda visit: look(self._chosen(visit)))

    def _chosen(self, visit: Visit) -> Visit:
        return visit.as_spectator() if self.is_public else visit


async def _point_of_view(
    request: Request, caller: Caller, view: Annotated[Literal["own", "spectator"], Query(description=_WHOSE)] = "own"
) -> _PointOfView:
    return _PointOfView(request, caller, view == "spectator")


PointOfView = Annotated[_PointOfView, Depends(_point_of_view)]
