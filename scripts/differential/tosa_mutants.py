"""Random changes to TOSA modules in MLIR text: to types, shapes, attribute values and the target."""

from __future__ import annotations

import re
from collections.abc import Callable
from random import Random

Span = tuple[int, int]

TYPE = r"tensor<[^<>]*>|!tosa\.shape<\d+>"
ELEMENTS = ["i1", "i4", "i8", "i16", "i32", "i48", "i64", "f16", "bf16", "f32", "f8E4M3FN", "f8E5M2", "f6E2M3FN",
            "f4E2M1FN", "f8E8M0FNU", "!tosa.mxint8", "ui8", "ui16", "f64"]
ELEMENT = r"(?:(?<=[x< ])(?:u?i\d+|bf16|f\d\w*)|!tosa\.mxint8)\b"
NUMBERS = [-2, -1, 0, 1, 2, 3, 4, 16, 31, 32, 63, 64, 127, 128, 255, 256, 257, 2048, 2049, 8192, 8193, 16384, 32768]
KEYWORDS = [["true", "false"], ["PROPAGATE", "IGNORE"], ["NEAREST_NEIGHBOR", "BILINEAR"],
            ["SINGLE_ROUND", "INEXACT_ROUND", "DOUBLE_ROUND"]]
EXTENSIONS = ["int16", "int4", "bf16", "fp8e4m3", "fp8e5m2", "fft", "variable", "controlflow", "doubleround",
              "inexactround", "dynamic"]
DRAFT_EXTENSIONS = [*EXTENSIONS, "mxfp", "int64", "shape"]


def spans(pattern: str, text: str, within: Span | None = None) -> list[Span]:
    return [match.span() for match in re.compile(pattern).finditer(text, *(within or ()))]


def replaced(text: str, where: list[Span], new: str) -> str:
    for begin, end in sorted(set(where), reverse=True):
        text = text[:begin] + new + text[end:]
    return text


def types_by_value(text: str) -> list[list[Span]]:
    """For each value, the places that spell its type."""
    found: dict[tuple[int, str], list[Span]] = {}
    function = 0
    function_results: list[Span] = []
    for line in re.finditer(r".+", text):
        names = re.findall(r"%\w+(?:#\d+)?", line[0])
        types = spans(TYPE, text, line.span())
        if "func.func" in line[0]:
            function += 1
            function_results = types[len(names):]
        elif results := re.match(r"\s*(%[^=]*)=", line[0]):
            count = results[1].count("%")
            names = names[count:] + names[:count]
            if re.search(r'"tosa.const"|arith.constant', line[0]):
                names *= len(types)
        elif line[0].lstrip().startswith("return"):
            names, types = names * 2, types + function_results
        for name, span in zip(names, types):
            found.setdefault((function, name), []).append(span)
    return list(found.values())


def near(number: int, random: Random) -> int:
    return random.choice([number - 1, number + 1, number * 2, -number, random.choice(NUMBERS), random.choice(NUMBERS)])


def changed_type(old: str, random: Random) -> str:
    if length := re.fullmatch(r"!tosa\.shape<(\d+)>", old):
        return f"!tosa.shape<{abs(int(length[1]) + random.choice([-1, 1]))}>"
    prefix = re.match(r"tensor<((?:[\d?*]+x)*)", old)
    assert prefix
    dims, element = prefix[1].split("x")[:-1], old[prefix.end():-1]
    axis = random.randrange(len(dims)) if dims else 0
    choice = random.choices(["element", "size", "one", "dynamic", "unranked", "add", "drop"], [5, 5, 2, 3, 2, 1, 1])[0]
    if choice == "element":
        element = random.choice(ELEMENTS)
    elif choice == "unranked" or dims == ["*"]:
        dims = ["*"] if dims != ["*"] else ["2"] * random.randrange(5)
    elif choice == "add" or not dims:
        dims.insert(axis, random.choice("12"))
    elif choice == "drop":
        del dims[axis]
    else:
        size = abs(near(int(dims[axis].replace("?", "2")), random))
        dims[axis] = {"size": str(size), "one": "1", "dynamic": "?"}[choice]
    return f"tensor<{''.join(f'{dim}x' for dim in dims)}{element}>"


def with_suitable_literals(text: str) -> str:
    """Spells each splat as its type wants it, so that the change is not lost in a syntax error."""
    text = re.sub(r"dense<(-?\d+)>( : tensor<[\dx]*b?f\d)", r"dense<\1.0>\2", text)
    return re.sub(r"dense<(-?\d+)\.[\de+-]*>( : tensor<[\dx]*u?i\d)", r"dense<\1>\2", text)


def change_value_type(text: str, random: Random) -> str:
    where = random.choice(types_by_value(text))
    return replaced(text, where, changed_type(text[slice(*where[0])], random))


def change_type_everywhere(text: str, random: Random) -> str:
    old = random.choice(re.findall(TYPE, text))
    return text.replace(old, changed_type(old, random))


def change_element_everywhere(text: str, random: Random) -> str:
    found = [span for span in spans(ELEMENT, text) if not re.search(r"(array<|axis = \S+ : )$", text[:span[0]][-20:])]
    old = text[slice(*random.choice(found))]
    return replaced(text, [span for span in found if text[slice(*span)] == old], random.choice(ELEMENTS))


def change_number(text: str, random: Random) -> str:
    holders = spans(r"(?<=array<i\d\d:)[^>]*|(?<=dense<)[^>\"]*|(?<=axis = )\S+|(?<=_val = )\S+", text)
    span = random.choice(spans(r"(?<![\w.+-])-?\d+(?!x)", text, random.choice(holders)))
    return replaced(text, [span], str(near(int(text[slice(*span)]), random)))


def change_keyword(text: str, random: Random) -> str:
    choices = [(span, group) for group in KEYWORDS for span in spans(rf"\b({'|'.join(group)})\b", text)]
    choices += [(span, ["i32", "i48", "f16", "f32", "bf16"]) for span in spans(r"(?<=acc_type = )\w+", text)]
    span, group = random.choice(choices)
    return replaced(text, [span], random.choice(group))


def change_attribute_form(text: str, random: Random) -> str:
    span = random.choice(spans(r"\w+ = (array<[^>]*>|[^,{}<>%]+), |, -?\d+(?=>)", text))
    return replaced(text, [span], "")


CHANGES: list[tuple[Callable[[str, Random], str], int]] = [
    (change_value_type, 8), (change_type_everywhere, 4), (change_element_everywhere, 3), (change_number, 6),
    (change_keyword, 2), (change_attribute_form, 1),
]


def mutate(text: str, random: Random) -> str:
    """One change, or now and then several. The text itself if it has nothing to change."""
    for _ in range(20):
        change = random.choices([change for change, _ in CHANGES], [weight for _, weight in CHANGES])[0]
        try:
            changed = with_suitable_literals(change(text, random))
        except IndexError:  # nothing there for this change
            continue
        if changed != text:
            return mutate(changed, random) if random.random() < 0.2 else changed
    return text


def random_target(random: Random) -> tuple[str, ...]:
    """From a small set, as the reference runs once for each."""
    version, extensions = random.choice([("1.0", EXTENSIONS), ("1.1.draft", DRAFT_EXTENSIONS)])
    profiles = random.choice(["pro_int,pro_fp", "pro_int,pro_fp", "pro_int", "pro_fp"])
    listed = random.choice([",".join(extensions), ",".join(extensions), "none"])
    leniency = [flag for flag in ("--relaxed", "--allow-invalid-type-combinations") if random.random() < 0.4]
    return ("--tosa-version", version, "--profiles", profiles, "--extensions", listed,
            "--level", random.choice(["8k", "none"]), *leniency)
