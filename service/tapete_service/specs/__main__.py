"""`python -m tapete_service.specs` writes both documents to `openapi/`, and the manual's lists."""

import json
from pathlib import Path

from pydantic import BaseModel


def main() -> None:
    # A field's docstring becomes its description only if this is set before its model is imported.
    BaseModel.model_config["use_attribute_docstrings"] = True
    from tapete_service.app import create_app
    from tapete_service.settings import Settings
    from tapete_service.specs.asyncapi import asyncapi_document
    from tapete_service.specs.manual import catalogue_page
    from tapete_service.specs.openapi import openapi_document
    from tapete_service.specs.power_list import power_list_page

    app = create_app(Settings(), None)
    for name, document in (("openapi", openapi_document(app)), ("asyncapi", asyncapi_document(app.version))):
        text = json.dumps(document, indent=1, ensure_ascii=False) + "\n"
        Path("openapi", f"{name}.json").write_text(text, encoding="utf-8", newline="\n")
    Path("docs/rules/catalogue.md").write_text(catalogue_page(), encoding="utf-8", newline="\n")
    Path("docs/rules/power-list.md").write_text(power_list_page(), encoding="utf-8", newline="\n")


main()
