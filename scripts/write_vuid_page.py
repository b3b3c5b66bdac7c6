#!/usr/bin/env python3
"""Rewrite docs/vuids.md: each of Vulkan's VUIDs for SPIR-V with its rules, or with the reason why it has none.

    scripts/write_vuid_page.py build/irvet [VULKAN_DOCS] [--check]

The VUIDs come from a checkout of Vulkan-Docs, or else from the page itself; the reasons from
docs/data/vuids-without-rule.tsv. Exits with 1 if one has neither, or, with --check, if the page is not current.
docs/data/vuid-differences.tsv says where a check differs from the wording of its VUID.
"""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
PAGE = DOCS / "vuids.md"
SECTIONS = ("StandaloneSpirv", "RuntimeSpirv")


def vuids_in_specification(folder: Path) -> set[str]:
    found = set()
    for path in [folder / "appendices/spirvenv.adoc", *sorted(folder.glob("chapters/*.adoc"))]:
        for section in re.split(r"^(?=\[open,refpage=)", path.read_text(), flags=re.MULTILINE):
            head = re.match(r"\[open,refpage='(\w+)'.*type='(\w+)'", section)
            if head and (head[1] in SECTIONS or head[2] == "builtins"):
                body = section.replace("{refpage}", head[1])
                found |= set(re.findall(rf"\[\[(VUID-{head[1]}-[\w-]+)\]\]", body))
    return found


def rules_by_vuid(irvet: str) -> dict[str, list[str]]:
    rules = defaultdict(list)
    for rule in map(json.loads, subprocess.check_output([irvet, "rules", "--format", "json"]).splitlines()):
        for vuid in rule["vuids"]:
            rules[vuid].append(f"`{rule['id']}`")
    return rules


def notes_by_vuid(name: str) -> dict[str, str]:
    rows = (DOCS / "data" / name).read_text().splitlines()
    return {vuid: why for vuid, why in (row.split("\t", 1) for row in rows if row.startswith("VUID-"))}


def table(title: str, answers: dict[str, str]) -> str:
    rows = "".join(f"| {vuid} | {answer} |\n" for vuid, answer in answers.items())
    return f"\n## {title} ({len(answers)})\n\n| VUID | |\n|---|---|\n{rows}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("irvet")
    parser.add_argument("vulkan_docs", nargs="?", type=Path)
    parser.add_argument("--check", action="store_true", help="write nothing")
    options = parser.parse_args()
    rules, reasons = rules_by_vuid(options.irvet), notes_by_vuid("vuids-without-rule.tsv")
    vuids = sorted(vuids_in_specification(options.vulkan_docs) | set(reasons) if options.vulkan_docs else
                   re.findall(r"^\| (VUID-[\w-]+) ", PAGE.read_text(), re.MULTILINE))
    if open_vuids := [vuid for vuid in vuids if vuid not in rules and vuid not in reasons]:
        sys.exit("neither a rule nor a reason:\n" + "\n".join(open_vuids))

    cited = {vuid: ", ".join(rules[vuid]) for vuid in vuids if vuid in rules}
    for vuid, difference in notes_by_vuid("vuid-differences.tsv").items():
        cited[vuid] += f". {difference}"
    page = (
        "# Vulkan's VUIDs\n\n"
        f"This page lists {len(vuids)} StandaloneSpirv, RuntimeSpirv and built-in VUIDs. irvet's rules cite "
        f"{len(cited)}; for each of the others,\nit says which rule covers it, or why modules and devices alone "
        "cannot decide it. "
        "`scripts/write_vuid_page.py` writes the page, and\n`irvet explain VUID` shows the rule. "
        "Where a check differs from the wording of its VUID, the row says how.\n"
        + table("Cited by no rule", {vuid: reasons[vuid] for vuid in vuids if vuid not in rules})
        + "".join(table(name, {vuid: ids for vuid, ids in cited.items() if vuid.split("-")[1] == name})
                  for name in SECTIONS)
        + table("Built-ins", {vuid: ids for vuid, ids in cited.items() if vuid.split("-")[1] not in SECTIONS})
    )
    if not options.check:
        PAGE.write_text(page)
    elif page != PAGE.read_text():
        sys.exit("docs/vuids.md is not current; run scripts/write_vuid_page.py build/irvet")


if __name__ == "__main__":
    main()
