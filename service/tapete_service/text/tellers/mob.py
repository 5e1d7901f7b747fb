"""Attacks that were ordered, and are not made there and then."""

from collections.abc import Sequence
from itertools import groupby

from tapete_engine.table.events.mob import AttackSkipped, AttackWaiting
from tapete_service.text.telling import tells_together
from tapete_service.text.words import Words


@tells_together(AttackSkipped)
def skipped(w: Words, run: Sequence[AttackSkipped]) -> str:
    sentences = []
    for code, alike in groupby(sorted(run, key=lambda it: it.code or ""), lambda it: it.code):
        who, why = [it.attacker for it in alike], w.aside(w.term("code", code) if code else None)
        sentences.append(w.count("mob.skipped", len(who), who=w.names(who), why=why))
    return w.sentences(*sentences)


@tells_together(AttackWaiting)
def _waiting(w: Words, run: Sequence[AttackWaiting]) -> str:
    return w.count("mob.waiting", len(run), who=w.names(it.attacker for it in run))
