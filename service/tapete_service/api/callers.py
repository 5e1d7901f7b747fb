"""Who is calling, and the one way in which their commands reach the store."""

import hashlib
import hmac
import json
from collections.abc import Callable
from functools import partial
from typing import Annotated, NamedTuple

from fastapi import Depends, Header, Path, Query, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from tapete_engine.base.frozen import Id
from tapete_engine.base.guarded import Guarded
from tapete_engine.base.phrase import Phrase
from tapete_engine.table.actions import Command
from tapete_service.api.bodies import has_large_body
from tapete_service.api.envelope import envelope_json, json_response
from tapete_service.api.large_json import json_in_parts
from tapete_service.api.preferences import Form, ReplyForm
from tapete_service.errors import ServiceRefusal
from tapete_service.store.access import Credentials
from tapete_service.store.replies import Idempotency
from tapete_service.store.submissions import Render, Submission
from tapete_service.store.tables import Tables
from tapete_service.store.visit import Visit
from tapete_service.workload import WORKLOAD, Account

MAX_KEY_LENGTH = 255
_MANY_SHEETS = 20

_SEAT_TOKEN = HTTPBearer(auto_error=False, scheme_name="seatToken", description="The token of a seat at the table.")
_ADMIN_TOKEN = HTTPBearer(auto_error=False, scheme_name="adminToken", description="TAPETE_ADMIN_TOKEN, if it is set.")


def tables_of(request: Request) -> Tables:
    tables: Tables = request.app.state.tables
    return tables


async def require_admin(
    request: Request, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_ADMIN_TOKEN)]
) -> None:
    secret = request.app.state.settings.admin_token
    given = bearer.credentials if bearer else ""
    if secret is not None and not hmac.compare_digest(given.encode("latin-1"), secret.get_secret_value().encode()):
        raise ServiceRefusal("unauthenticated", Phrase("On this server, creating a table needs the admin token."))


async def _credentials(
    request: Request,
    table: Annotated[Id, Path(description="The table's id.")],
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_SEAT_TOKEN)],
    as_seat: Annotated[Id | None, Query(description="For the GM or a bot, the seat to see and act as.")] = None,
) -> Credentials:
    if bearer is None:
        raise ServiceRefusal("unauthenticated", Phrase("Send a seat's token, as `Authorization: Bearer TOKEN`."))
    credentials = Credentials(table, bearer.credentials, as_seat)
    await tables_of(request).recognize(credentials)
    return credentials


Caller = Annotated[Credentials, Depends(_credentials)]


async def answer_from_table(request: Request, caller: Credentials, look: Callable[[Visit], Guarded]) -> Response:
    """`look` runs in a database thread, and so does turning its result into JSON."""
    return json_response(await tables_of(request).visit(caller, lambda visit: json_in_parts(look(visit))))


async def answer_from_log(request: Request, caller: Credentials, look: Callable[[Visit], Guarded]) -> Response:
    """The same, where `look` may read many events."""
    return json_response(await tables_of(request).visit_log(caller, lambda visit: json_in_parts(look(visit))))


class TableWriter(NamedTuple):
    tables: Tables
    credentials: Credentials
    form: ReplyForm
    key: str | None
    heavy: bool = False
    """Its commands are known beforehand to be heavy work."""

    def adding(self, sheets: int) -> "TableWriter":
        return self._replace(heavy=self.heavy or sheets > _MANY_SHEETS)

    async def run(self, command: Command, status: int = 200) -> Response:
        style, minimal = self.form
        body = await self.execute(command, lambda outcome: envelope_json(outcome, style), minimal=minimal)
        return self.form.response(body, status)

    async def execute(
        self, command: Command, render: Render, seat_token: str | None = None, *, minimal: bool = False
    ) -> str:
        idempotency = None
        if self.key:
            fingerprint = partial(self._fingerprint, command, bool(seat_token))
            account = Account(self.credentials.table, "keys")
            digest = await WORKLOAD.aside(account, fingerprint) if self.heavy else fingerprint()
            idempotency = Idempotency(self.key, digest)
        submission = Submission(self.credentials, command, render, idempotency, seat_token, minimal)
        return await self.tables.execute(submission, heavy=self.heavy)

    def _fingerprint(self, command: Command, issues_token: bool) -> str:
        # An issued token is derived from its issuer's, so only that one can have the answer again.
        issuer = self.credentials.digest if issues_token else None
        request = [command.tag, self.credentials.as_seat, issuer, command.model_dump(mode="json", exclude_unset=True)]
        return hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()


IdempotencyKey = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        min_length=1,
        max_length=MAX_KEY_LENGTH,
        description="A repeat with the same key gets the first answer, and does nothing.",
    ),
]


async def _writer(
    request: Request,
    credentials: Caller,
    form: Form,
    key: IdempotencyKey = None,
) -> TableWriter:
    return TableWriter(tables_of(request), credentials, form, key, has_large_body(request))


Writer = Annotated[TableWriter, Depends(_writer)]
