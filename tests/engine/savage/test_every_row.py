"""No row of the catalogue goes untested."""

import ast
from pathlib import Path

from tapete_engine.model.savage.catalogue import EDGES, WHOLE

SCRIPTED = [file for file in Path(__file__).parent.glob("test_*.py") if "random" not in file.name]


def edges_written_in(file):
    """In any language and with any parameter, as a sheet may write them. Comments and docstrings do not count."""
    nodes = list(ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    texts = {node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings}
    names = (text for text in texts if isinstance(text, str) and text[:1].isupper())
    return {taken.edge.name for taken in map(WHOLE.read, names) if taken}


def test_every_row_that_is_not_story_is_named_by_a_scripted_test():
    named = set().union(*map(edges_written_in, SCRIPTED))
    assert sorted(name for name, edge in EDGES.items() if edge.applies != "story" and name not in named) == []
