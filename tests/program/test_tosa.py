"""TOSA inputs that case files cannot express: deep nesting, line ends, folders and counts."""

import json
import resource
from pathlib import Path

from harness import IRVET, TOSA, ProgramTest, needs, posix_only

# A sanitizer's stack frames are several times larger.
STACK_BYTES = 1024 * (1024 if b"san_init" in Path(IRVET).read_bytes() else 128)


def small_stack():
    resource.setrlimit(resource.RLIMIT_STACK, (STACK_BYTES, STACK_BYTES))


def varint(*values):
    return b"".join((v << 1 | 1).to_bytes(1, "little") if v < 128 else (v << 4 | 8).to_bytes(4, "little")
                    for v in values)


def nested_bytecode(regions, types):
    """Version 0: modules in modules, around an operation whose result is a function that returns a function, ..."""
    entries = [varint(15), *(varint(2, 0, 1, i + 1) for i in range(types)), varint(1)]
    sizes = [varint(len(entry) << 1 | 1) for entry in entries]
    module = varint(0) + b"\x10" + varint(0, 1 << 1, 1)
    innermost = varint(1, 1 << 1, 1) + b"\x02" + varint(0, 1, 0)
    sections = [
        varint(3, 2, 7, 8) + b"builtin\0module\0x\0",
        varint(1, 0, 0, 2, 1, 2),
        b"".join(entries),
        varint(1, types + 1, 0, 1) + sizes[0] + varint(0, types + 1) + b"".join(sizes[1:]),
        varint(1 << 1) + (module + varint(0, 1 << 1)) * (regions - 1) + module + innermost,
    ]
    return b"ML\xefR" + varint(0) + b"\0" + b"".join(bytes([i]) + varint(len(s)) + s for i, s in enumerate(sections))


def nested_json(depth):
    """Each graph is the condition of a while_loop in the one before it."""
    def graph(i):
        loop = {"op": "WHILE_LOOP", "attribute_type": "WhileLoopAttribute",
                "attribute": {"cond_graph": f"g{i + 1}", "body_graph": f"g{depth}"}}
        return {"name": f"g{i}", "blocks": [{"name": f"g{i}", "operators": [loop] if i < depth else []}]}
    return json.dumps({"version": {"_major": 1, "_minor": 0}, "regions": [graph(i) for i in range(depth + 1)]})


@needs("tosa")
class Tosa(ProgramTest):
    def rules(self, name, content, **options):
        (result,) = self.results("--max-errors", "0", self.write(name, content), status=1, **options)
        return {diagnostic["rule"] for diagnostic in result["diagnostics"]}

    @posix_only
    def test_any_nesting_fits_a_small_stack(self):
        def text(opening, inner, closing):
            return lambda regions, types: (
                "module {" * regions + '"x.y"() {a = ' + opening * types + inner + closing * types + "} : () -> ()"
                + "}" * regions)

        shapes = [("a.mlir", text(*parts)) for parts in [
            ("tensor<1xf32,", "1", ">"), ("[", "1", "]"), ("{a = ", "1", "}"), ("(", "i8", ") -> i8"),
            ("dense<1> : tensor<i8, ", "1", ">"), ("dense<tensor<i8, ", "1", "> : 1>"), ("1 : tensor<i8, ", "1", ">")]]
        shapes += [("a.mlirbc", nested_bytecode)]
        for name, make in shapes:
            with self.subTest(str(make(1, 1))):
                self.assertNotIn("tosa.read.limit", self.rules(name, make(299, 14), preexec_fn=small_stack))
                self.assertIn("tosa.read.limit", self.rules(name, make(299, 5000), preexec_fn=small_stack))
                self.assertIn("tosa.read.limit", self.rules(name, make(5000, 1), preexec_fn=small_stack))
        self.assertIn("tosa.level.nesting", self.rules("a.json", nested_json(299), preexec_fn=small_stack))
        self.assertIn("tosa.read.limit", self.rules("a.json", nested_json(5000), preexec_fn=small_stack))
        self.assertEqual(self.rules("a.json", "[" * 100000, preexec_fn=small_stack), {"tosa.json.syntax"})

    def test_reading_stops_after_many_broken_operations(self):
        for count, last in (2000, "tosa.mlir.syntax"), (2001, "tosa.read.limit"):
            text = "func.func @f() {\n" + "tosa.add ?\n" * count + "return\n}"
            (result,) = self.results("--max-errors=0", self.write("a.mlir", text), status=1)
            self.assertEqual({each["rule"] for each in result["diagnostics"]}, {"tosa.mlir.syntax", last})

    def test_a_comment_ends_at_a_carriage_return(self):
        expected = self.rules("a.mlir", TOSA.invalid)
        self.assertEqual(self.rules("a.mlir", "// model\r" + TOSA.invalid.replace("\n", "\r")), expected)

    def test_an_input_without_operations_is_not_valid(self):
        for text in ["", "// nothing\n", "// -----\n// -----\n", "export.py failed, see the log\n"]:
            self.assertIn("tosa.read.nothing-checked", self.rules("a.mlir", text))

    def test_operators_are_counted(self):
        name = self.write("a.mlir", TOSA.valid.replace("  return", "  onnx.Print\n  return"))
        self.assertEqual(self.results(name, status=0)[0]["operators"], {"checked": 2, "skipped": 1})
        self.assertIn("4 TOSA operators checked, 2 skipped", self.irvet("check", name, "./" + name, status=0).stderr)

    def test_the_first_broken_pass_is_named(self):
        for word, broken in [("After", "Second"), ("Before", "First")]:
            log = "".join(f"// -----// IR Dump {word} {name} (flag) //----- //\r\n{body}"
                          for name, body in [("First", TOSA.valid), ("Second", TOSA.invalid), ("Third", TOSA.invalid)])
            (result,) = self.results(self.write("log.mlir", log), status=1)
            self.assertEqual([each["message"] for each in result["diagnostics"] if each["severity"] == "warning"],
                             [f"the first error appears after the pass {broken} (flag)"])

    def test_a_folder_search_finds_vgf_but_not_json(self):
        self.write("models/package.json", "{}")
        self.write("models/a.vgf", "VGF1")
        self.assertEqual([result["file"] for result in self.results("models", status=1)], ["models/a.vgf"])
        self.assertEqual(self.only_diagnostic("models/package.json", status=1)["rule"], "tosa.json.schema")
