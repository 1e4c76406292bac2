"""The JSON Schema of each ruleset's scenario. `python -m wartable.exchange.schema FOLDER` writes them out."""

import json
import sys
from pathlib import Path

from wartable.core.contract.registry import rulesets
from wartable.core.contract.ruleset import AnyRuleset


def schema_text(ruleset: AnyRuleset) -> str:
    schema = ruleset.spec_type.model_json_schema()
    schema["properties"]["ruleset"] = {"const": ruleset.name}
    schema["title"] = f"A Wartable scenario: {ruleset.title}"
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
    return json.dumps(schema, indent=2, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    for each in rulesets():
        Path(sys.argv[1], f"{each.name}.json").write_text(schema_text(each), encoding="utf-8")
