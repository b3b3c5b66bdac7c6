#!/usr/bin/env python3
"""Print docs/rules.md, from the rules of a program that was built with every IR.

    scripts/write_rule_reference.py build/irvet > docs/rules.md
"""

from __future__ import annotations

import json
import re
import subprocess
import sys
from itertools import groupby
from typing import Any

Rule = dict[str, Any]

TITLES = {"spirv": "SPIR-V", "tosa": "TOSA", "tint": "Tint IR", "input": "Wrong content", "io": "Unchecked inputs"}
MAX_VUIDS = 3
PREAMBLE = """\
# Rules

`scripts/write_rule_reference.py` generates this page. `irvet explain RULE` also shows all of a rule's VUIDs, and an
example that breaks it.

| Kind | Default | `--pedantic` | `--compat` | |
|---|---|---|---|---|
| essential | error | error | error | other rules rely on it, so it cannot be ignored |
| reference | error | error | error | the reference validator checks it too |
| spec-only | error | error | off | only irvet checks it |
| tolerated | warning | error | off | only irvet checks it, and a mainstream compiler breaks it |
| debug-info | warning | error | error | the reference checks it, but it is in debug information that compilers emit |
| pedantic | off | error | off | only irvet checks it; breaking it is harmless, and shader authors cannot avoid it |
| notice | warning | warning | warning | informational |"""


def kind_of(rule: Rule) -> str:
    if not rule["ignorable"]:
        return "essential"
    kinds = {
        ("error", "error"): "reference", ("error", "off"): "spec-only", ("warning", "off"): "tolerated",
        ("warning", "error"): "debug-info", ("off", "off"): "pedantic",
    }
    return kinds.get((rule["severity"], rule["compat"]), "notice")


def cell(text: str) -> str:
    return re.sub(r"[|<*]", r"\\\g<0>", text)


def row(rule: Rule) -> str:
    vuids = rule["vuids"] if len(rule["vuids"]) <= MAX_VUIDS else [f"{len(rule['vuids'])} VUIDs"]
    source = cell("; ".join([rule["spec"], *vuids]))
    if "url" in rule:
        source = f"[{source}]({rule['url']})"
    return f"| `{rule['id']}` | {kind_of(rule)} | {cell(rule['summary'])} | {source} |"


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    lines = subprocess.check_output([sys.argv[1], "rules", "--format", "json"]).splitlines()
    rules: list[Rule] = [json.loads(line) for line in lines]
    print(PREAMBLE)
    for family, title in TITLES.items():
        own = [rule for rule in rules if rule["id"].startswith(f"{family}.")]
        print(f"\n## {title} ({len(own)} rules)")
        for topic, group in groupby(own, lambda rule: str(rule["id"]).split(".")[1]):
            print(f"\n### {family}.{topic}\n\n| Rule | Kind | Requirement | Source |\n|---|---|---|---|")
            print(*map(row, group), sep="\n")


if __name__ == "__main__":
    main()
