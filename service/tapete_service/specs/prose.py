"""What the documents say that belongs to no one route or schema."""

_PROMISE = """**What can change.** A later version may add routes, optional request fields, reply fields, event types, \
control frames and enum values. Ignore those that you do not know, and read an enum in a reply as the values so far.

**What cannot.** Within `/v1`, no route, field, event type, enum value or error code is removed or renamed, or changes \
its type or meaning, and a request that is valid stays valid. The wording of `text` and `detail` is not a promise."""

_IDS = """On an event, a field named for a kind of thing, such as `character`, `seat` or `decision`, holds its id; the \
thing itself is in `sheet` or `snapshot`. A `condition`, `injury`, `cost` or `crew` has no id, and comes whole. \
Game-clock times are seconds since the table opened, and distances are in squares. \
Ids such as S42, C9 and F3 are those of the rules in the manual, and "Savage:" or "Special:" marks what only \
that game uses."""

HTTP_INTRODUCTION = f"""A rules referee for tabletop role-playing games. The five verbs work stateless, on sheets that \
you send, or at a stored table, on ids. A table's events are also a WebSocket feed, which `/asyncapi.json` describes.

A request with an unknown field is refused, and a refused request rolls nothing and changes nothing. A sheet, vehicle \
or chase in a stateless reply is valid as input, as it is.

**Send only the fields that you mean.** One that is left out keeps its present value in a `PATCH`, and otherwise comes \
from the preset, the sheet or the rules. Where none of those gives it, it is its `x-default`. That is not called \
`default`, because generated clients would send it.

{_IDS}

{_PROMISE}"""

FEED_INTRODUCTION = f"""Send `hello`. The server sends the events that follow its `after`, then `caught_up`, then live \
events, one a frame, with none lost or repeated. A frame with no `seq` is a control frame. After a close, connect \
again from your last `seq`, unless the code is 4400 (a bad hello), 4401 (a wrong or revoked token) or 4403 (a seat \
that you may not act as).

`hello` can also ask for the table's `state` and its changes as `patch` frames, for the seat's `agenda`, and for the \
events in `words`.

{_IDS}

{_PROMISE}"""

TAGS = {
    "Stateless": "The five verbs, on sheets that you send. They need no token, store nothing and never pause.",
    "Tables": "A table is one stored game, with its seats, characters, encounters and one ordered log.",
    "Seats": "Who is at a table, and the tokens that they use. Only the GM changes them.",
    "Characters and vehicles": "A table's sheets. They outlive its encounters.",
    "Play": "What characters do at a table. An action that needs a choice pauses until its decision is answered.",
    "Running the game": "Encounters, rulings and corrections. All of these are for the GM alone.",
    "Text": "The table in English or Spanish, ready to show or to paste in a forum, and its maps as pictures.",
    "Odds": "The exact chances of a verb's request. Nothing is rolled.",
    "Import": "Savage characters from stat blocks, Foundry VTT and Savaged.us, and the sheets that players submit.",
    "Webhooks": "A seat's log, or its turns, posted to a program, a chat channel or a browser.",
    "Server": "Its health, and the rules that it knows. These need no token.",
}
