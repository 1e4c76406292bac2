"""The JSON Schema of each ruleset's scenario. `python -m wartable.files.schema FOLDER` writes them out."""

import json
import sys
from pathlib import Path

from wartable.core.ruleset import AnyRuleset
from wartable.rulesets import NAMES, ruleset_named


def schema_text(ruleset: AnyRuleset) -> str:
    schema = ruleset.spec_type.model_json_schema()
    schema["properties"]["ruleset"] = {"const": ruleset.name}
    schema["title"] = f"A Wartable scenario: {ruleset.title}"
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
    return json.dumps(schema, indent=2, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    for name in NAMES:
        Path(sys.argv[1], f"{name}.json").write_text(schema_text(ruleset_named(name)), encoding="utf-8")
