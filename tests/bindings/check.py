#!/usr/bin/env python3
"""The part of irvet's command line that tests/run_cases.py uses, on top of the Python package."""

import dataclasses
import json
import os
import sys

import irvet


def parse(arguments):
    keywords, paths = {}, []
    while arguments:
        argument = arguments.pop(0)
        if not argument.startswith("--"):
            paths.append(argument)
            continue
        flag, _, value = argument.partition("=")
        keyword = flag[2:].replace("-", "_")
        if keyword == "pipeline" or "bool" == getattr(irvet.Options.__annotations__.get(keyword), "__forward_arg__", 0):
            keywords[keyword] = True
        else:
            keywords.setdefault(keyword, []).append(value or arguments.pop(0))
    return keywords, paths


def as_json(value):
    fields = ((field.name, getattr(value, field.name)) for field in dataclasses.fields(value))
    return {name: each for name, each in fields if each is not None and not name.startswith("_")}


def main(command, *arguments):
    if command == "rules":
        print(*(rule.id for rule in irvet.rules()), sep=os.linesep)
        return 0
    keywords, paths = parse(list(arguments))
    del keywords["format"]
    is_pipeline, (input_format,) = keywords.pop("pipeline", False), keywords.pop("input_format", [None])
    validator = irvet.Validator(**keywords)
    reports = (validator.check_pipeline(paths) if is_pipeline else
               [validator.check(path, input_format=input_format) for path in paths])
    for report in reports:
        print(json.dumps(report, default=as_json))
    return 0 if all(reports) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
