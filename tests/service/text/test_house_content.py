"""A table's own content, and what a sheet mistypes, in a reply's words."""

GOBLINOID = {"name": "Goblinoid", "spanish": "Goblinoide", "effects": [{"applies_to": ["stealth"]}]}


def text(server, lang, sheet, **request):
    body = {"character": {"id": "gob", **sheet}, "faces": {"trait": [3]}, **request}
    return server.http.post(f"/v1/roll?lang={lang}", json=body).json()["text"]


def test_a_house_edge_is_told_in_the_readers_language(server):
    request = {"trait": "stealth", "rules": {"custom_edges": [GOBLINOID]}}
    assert "+1 Goblinoide" in text(server, "es", {"edges": ["goblinoid"]}, **request)
    assert "+1 Goblinoid " in text(server, "en", {"edges": ["Goblinoide"]}, **request)


def test_a_mistyped_scope_is_named_in_the_reply(server):
    sheet = {"modifiers": [{"source": "Scope", "value": 2, "applies_to": ["shoting"]}]}
    assert text(server, "en", sheet, trait="shooting").endswith("is called shoting, so that modifier does nothing.")
    sheet["modifiers"][0]["applies_to"] = ["shooting"]
    assert "does nothing" not in text(server, "en", sheet, trait="shooting")
