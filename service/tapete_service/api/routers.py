"""Routers that share the body reader, the operation ids and the documented errors."""

import warnings
from collections.abc import Callable
from typing import Any

from fastapi import APIRouter
from fastapi.routing import APIRoute
from pydantic.alias_generators import to_camel
from pydantic.warnings import UnsupportedFieldAttributeWarning
from starlette.routing import compile_path

from tapete_service.api.bodies import JsonRoute
from tapete_service.api.problems import problems

# FastAPI causes this warning and hides it, but only for schemas that are built at once, and ours are deferred.
warnings.filterwarnings("ignore", "The 'alias' attribute", UnsupportedFieldAttributeWarning)


class _DeferredRoute(JsonRoute):
    """Has just what matching a request needs until it is used, since building them all would slow the start."""

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        self.path, self.endpoint = path, endpoint
        self.methods, self.dependencies = set(options["methods"]), options["dependencies"]
        self.path_regex, self.path_format, self.param_convertors = compile_path(path)
        self._unbuilt = options

    def __getattr__(self, name: str) -> Any:
        if options := vars(self).pop("_unbuilt", None):
            super().__init__(self.path, self.endpoint, **options)
        return object.__getattribute__(self, name)


def _operation_id(route: APIRoute) -> str:
    return to_camel(route.name)


def open_router(tag: str, *errors: int, prefix: str = "/v1") -> APIRouter:
    return APIRouter(
        prefix=prefix,
        tags=[tag],
        route_class=_DeferredRoute,
        responses=problems(*errors, 429),
        generate_unique_id_function=_operation_id,
    )


def table_router(tag: str) -> APIRouter:
    return open_router(tag, 401, 403, 404, 409, 413, 422, 503, prefix="/v1/tables/{table}")
