"""--scan, and hexadecimal dumps."""

import io
import json
import struct
import tarfile
from pathlib import Path

from harness import IRVET, SPIRV, ProgramTest, needs, spirv_binary

GOOD, BAD = spirv_binary(), spirv_binary(valid=False)


def words(module):
    return struct.unpack(f"<{len(module) // 4}I", module)


def listed(values, form="{:#x}"):
    return ", ".join(map(form.format, values))


@needs("spirv")
class ScanTest(ProgramTest):
    def scan(self, name, content, *, status):
        results = self.results("--scan", self.write(name, content), status=status)
        return [(result["file"], result["valid"]) for result in results]

    def test_arrays_are_found_and_named(self):
        escaped = "".join(f"\\x{byte:02x}" for byte in GOOD)
        for source in [
            f"#pragma once\r\nstatic const uint32_t blur[] = {{\r\n{listed(words(GOOD), '{:#010x}u')},\r\n}};",
            f"alignas(4) const uint8_t blur[{len(GOOD) + 2}] ALIGNED(4) = {{{listed(GOOD + bytes(2), '{}')}}};",
            f"namespace x {{\nconst uint32_t blur[64]{{{listed(words(GOOD))}}};",
            f"const char blur[] = {{{listed(struct.unpack(f'{len(GOOD)}b', GOOD), '{}')}}};",
            f"constexpr std::array<std::uint32_t, 64> blur{{{listed(words(GOOD), '{:#x} /* 1, 2 */')}}};",
            f"const std::byte blur[] = {{{listed(GOOD, 'std::byte{{0{:o}}}')}}};",
            f"const char blur[] = {{{listed(GOOD, '(char){:#x} // }};' + chr(10))}}};",
            f"#if 0\n%1 = OpString \"it's (\n#endif\nconst uint32_t blur[] = {{{listed(words(GOOD))}}};",
            f"pub const blur: [u32; 64] = [{listed(words(GOOD), '{:#_x}_u32')}];",
            f"static blur: &'static [u8] = &[{listed(GOOD, '{}u8')}];",
            f'const char blur[] = "{escaped[:40]}"\n  "{escaped[40:]}";',
            f"const uint8_t blur[] = {{86, 83, 72, {listed(GOOD)}, 0, 1, 2, 3, 4}};",
        ]:
            self.assertEqual(self.scan("a.h", source, status=0), [("a.h#blur", True)], source)

    def test_each_module_has_its_own_verdict_and_name(self):
        source = "".join(f"int {name}[] = {{{listed(words(module))}}};\n"
                         for name, module in [("a", GOOD), ("b", BAD), ("a", GOOD)])
        self.assertEqual(self.scan("s.c", source, status=1), [("s.c#a", True), ("s.c#b", False), ("s.c#a.2", True)])
        (run,) = json.loads(self.irvet("check", "--scan", "--format", "sarif", "s.c", status=1).stdout)["runs"]
        self.assertEqual(run["results"][0]["locations"][0]["physicalLocation"],
                         {"artifactLocation": {"uri": "s.c"}, "region": {"startLine": 2}})

    def test_containers_in_either_byte_order(self):
        swapped = struct.pack(f">{len(GOOD) // 4}I", *words(GOOD))
        content = b"abc" + GOOD + b"\1\0\1\0tail#" + swapped + BAD + b"\x11\0\2\0\1\0\0\0"
        second = 3 + len(GOOD) + 9
        self.assertEqual(self.scan("a.pak", content, status=1),
                         [("a.pak@3", True), (f"a.pak@{second}", True), (f"a.pak@{second + len(GOOD)}", False)])

    def test_concatenated_modules(self):
        self.assertEqual(self.scan("a.spv", GOOD + BAD, status=1), [("a.spv@0", True), (f"a.spv@{len(GOOD)}", False)])

    def test_an_archive_and_an_executable(self):
        archive = io.BytesIO()
        with tarfile.open(fileobj=archive, mode="w", format=tarfile.USTAR_FORMAT) as tar:
            for content in (GOOD, f"int b[] = {{{listed(words(GOOD))}}};".encode()):
                member = tarfile.TarInfo("x")
                member.size = len(content)
                tar.addfile(member, io.BytesIO(content))
        self.assertEqual(self.scan("a.tar", archive.getvalue(), status=0), [("a.tar@512", True), ("a.tar#b", True)])
        program = Path(IRVET).read_bytes()[:2_000_000]
        self.assertEqual(self.scan("app", program + GOOD + program, status=0), [(f"app@{len(program)}", True)])

    def test_damage_is_reported_rather_than_cut_off(self):
        for name, content in [
            ("a.bin", b"x" + GOOD[:-4]),
            ("a.bin", b"x" + GOOD[:-8] + bytes(4) + GOOD[-4:]),
            ("a.spv", GOOD + b"junk"),
            ("a.h", f"int a[] = {{{listed(words(GOOD))}, 7}};"),
        ]:
            self.assertEqual([valid for _, valid in self.scan(name, content, status=1)], [False])

    def test_a_stray_magic_number_is_not_a_module(self):
        for content in (GOOD[:4] + bytes(60), b"x" + GOOD[:20], "int magic[] = {0x07230203, 1, 2, 3, 4, 5, 6};", ""):
            found = self.only_diagnostic("--scan", self.write("a.h", content), status=2)
            self.assertEqual(found["rule"], "io.scan.no-module")

    def test_a_folder_may_have_other_files(self):
        for name in ("src/notes.txt", "src/package.json"):
            self.write(name, "{}")
        self.write("src/.git/object", GOOD)
        self.assertIn("no SPIR-V module found in src", self.irvet("check", "--scan", "src", status=2).stderr)
        self.write("src/a.inc", listed(words(GOOD)))
        self.write("src/b.spvasm", SPIRV.valid)
        self.assertEqual([each["file"] for each in self.results("--scan", "src", status=0)],
                         ["src/a.inc@0", "src/b.spvasm"])

    def test_without_the_flag_it_is_suggested(self):
        for name, content, status in [
            ("a.h", f"int a[] = {{{listed(words(GOOD))}}};", 2), ("a.spv", b"VSH\0" + GOOD, 1), ("b.spv", GOOD * 2, 1),
        ]:
            self.assertIn("--scan", self.irvet("check", self.write(name, content), status=status).stdout)
        self.assertNotIn("--scan", self.irvet("check", self.write("c.spv", BAD), status=1).stdout)

    def test_check_reads_hexadecimal_dumps(self):
        for module, status in ((GOOD, 0), (BAD, 1)):
            for dump in (listed(words(module), "{:#010x}"), module.hex("\n", 30)):
                self.irvet("check", self.write("a.txt", dump), self.write("a.spv", dump), status=status)
                self.irvet("check", "-", input=dump.encode(), status=status)
        self.irvet("check", self.write("a.txt", GOOD.hex() + "};"), status=2)
