"""The OpenAPI and AsyncAPI documents, as they were generated into `openapi/`. Building them takes seconds."""

from functools import cache
from pathlib import Path

from fastapi import APIRouter, Response

router = APIRouter(include_in_schema=False)

_PACKAGE = Path(__file__).parents[2]
# A wheel has them inside the package, and a checkout at its top.
_FOLDER = _PACKAGE / "openapi" if (_PACKAGE / "openapi").is_dir() else _PACKAGE.parents[1] / "openapi"


@cache
def _document(name: str) -> bytes:
    return (_FOLDER / f"{name}.json").read_bytes()


@router.get("/openapi.json")
async def get_openapi() -> Response:
    return Response(_document("openapi"), media_type="application/json")


@router.get("/asyncapi.json")
async def get_asyncapi() -> Response:
    return Response(_document("asyncapi"), media_type="application/json")
