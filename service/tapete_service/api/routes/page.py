"""The table page, the API reference, and the files that they load."""

import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fastapi import APIRouter, HTTPException, Request, Response

router = APIRouter(include_in_schema=False)

_FOLDER = Path(__file__).parents[2] / "web"
# A wheel has the client library among the page's files, and a checkout in its own package.
_CLIENT = _FOLDER / "client"
_CLIENT_SOURCE = _CLIENT if (_CLIENT / "index.js").is_file() else _FOLDER.parents[2] / "clients" / "typescript" / "src"
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
}
_OWN_FILES_ONLY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_POLICY = f"{_OWN_FILES_ONLY}; img-src 'self'; manifest-src 'self'; require-trusted-types-for 'script'"
# Swagger UI has its icons inside its style sheet, and writes descriptions as HTML.
_REFERENCE_POLICY = f"{_OWN_FILES_ONLY}; img-src 'self' data:"
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    # Always revalidated, so that an upgrade never leaves a browser with modules of two versions.
    "Cache-Control": "no-cache",
}


class _File(NamedTuple):
    body: bytes
    media_type: str
    etag: str


@cache
def _files() -> dict[str, _File]:
    """Read once, so that no request's path ever reaches the disk."""
    found = {}
    for folder, prefix in ((_FOLDER, ""), (_CLIENT_SOURCE, "client/")):
        for path in folder.rglob("*"):
            if path.suffix in _MEDIA_TYPES:
                body = path.read_bytes()
                etag = f'"{hashlib.sha256(body).hexdigest()[:20]}"'
                found[prefix + path.relative_to(folder).as_posix()] = _File(body, _MEDIA_TYPES[path.suffix], etag)
    return found


def _serve(request: Request, name: str, policy: str = _POLICY) -> Response:
    if (file := _files().get(name)) is None:
        raise HTTPException(404)
    headers = {**_HEADERS, "Content-Security-Policy": policy, "ETag": file.etag}
    if file.etag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(file.body, media_type=file.media_type, headers=headers)


@router.api_route("/", methods=["GET", "HEAD"])
async def get_page(request: Request) -> Response:
    return _serve(request, "index.html")


@router.api_route("/docs", methods=["GET", "HEAD"])
async def get_reference(request: Request) -> Response:
    return _serve(request, "reference.html", _REFERENCE_POLICY)


@router.api_route("/worker.js", methods=["GET", "HEAD"])
async def get_service_worker(request: Request) -> Response:
    """Beside the page, since a worker serves only what is under its own folder."""
    return _serve(request, "worker.js")


@router.api_route("/web/{name:path}", methods=["GET", "HEAD"])
async def get_page_file(request: Request, name: str) -> Response:
    return _serve(request, name)
