"""irvet as others get it: installed, as a Debian package, and through FetchContent."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from harness import IRS, IRVET, ROOT, SAMPLES, ProgramTest, needs, spirv_binary

BUILD = Path(IRVET).parent
CACHE = dict(re.findall(r"^(\w+):\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE))
EXAMPLES = ROOT / "examples/library"
WARNINGS = "-Wall -Wextra -Wpedantic -Werror"


def run(*command, **options):
    command = list(map(str, command))
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)
    if done.returncode != 0:
        raise AssertionError(f"{command} failed:\n{done.stdout[-4000:]}")
    return done.stdout


class ConsumerTest(ProgramTest):
    def write_project(self, languages, body):
        head = f"cmake_minimum_required(VERSION 3.25)\nproject(consumer LANGUAGES {languages})\n"
        self.write("CMakeLists.txt", head + body)
        for source in EXAMPLES.iterdir():
            shutil.copy(source, self.folder)

    def assert_checks(self, program, **options):
        """`program` is one of examples/library."""
        found = self.irvet(self.write("empty.spv", ""), program=program, status=1, **options).stdout
        self.assertIn("[input.content.empty]", found)
        if "spirv" in IRS:
            self.irvet(self.write("good.spv", spirv_binary()), program=program, status=0, **options)
            found = self.irvet(self.write("bad.spv", spirv_binary(valid=False)), program=program, status=1, **options)
            self.assertRegex(found.stdout, r"^instruction 13: .* \[spirv\.[\w.-]+\]\n$")


class InstalledTest(ConsumerTest):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        run("cmake", "--install", BUILD, "--prefix", Path(scratch.name, "first"))
        cls.prefix = Path(scratch.name, "first").rename(Path(scratch.name, "moved"))
        cls.libraries = cls.prefix / CACHE["CMAKE_INSTALL_LIBDIR"]

    def build(self, languages, body):
        self.write_project(languages, "find_package(irvet 0.1 REQUIRED)\n" + body)
        run("cmake", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.prefix}", cwd=self.folder)
        return run("cmake", "--build", self.folder / "build")

    def test_a_project_in_c_alone(self):
        self.build("C", f"""
            add_compile_options(-std=c99 {WARNINGS})
            foreach(library irvet shared)
              add_executable(${{library}} check.c)
              target_link_libraries(${{library}} irvet::${{library}})
            endforeach()
        """)
        self.assert_checks(self.folder / "build/irvet")
        self.assert_checks(self.folder / "build/shared")

    def test_a_project_in_cpp(self):
        self.build("CXX", """
            foreach(library irvet shared)
              add_executable(${library} check.cpp)
              target_link_libraries(${library} irvet::${library})
            endforeach()
        """)
        self.assert_checks(self.folder / "build/irvet")
        self.assert_checks(self.folder / "build/shared")

    def test_pkg_config(self):
        environment = dict(os.environ, PKG_CONFIG_PATH=self.libraries / "pkgconfig", LD_LIBRARY_PATH=self.libraries)
        for for_pkg_config, for_compiler in (([], []), (["--static"], ["-static"])):
            flags = run("pkg-config", *for_pkg_config, "--cflags", "--libs", "irvet", env=environment).split()
            run("cc", *for_compiler, *WARNINGS.split(), EXAMPLES / "check.c", "-o", self.folder / "check", *flags)
            self.assert_checks(self.folder / "check", env=environment)

    def test_each_header_stands_alone_and_needs_only_the_standard_library(self):
        for header in (self.prefix / "include").rglob("*.h"):
            self.assertNotRegex(header.read_text(), r'#include [<"](?!irvet/)\w+/')
            run("c++", "-std=c++20", "-fsyntax-only", *WARNINGS.split(), f"-I{self.prefix}/include", "-include", header,
                "-xc++", os.devnull)

    def test_the_shared_library_exports_its_interface_alone(self):
        library = self.libraries / "libirvet.so"
        self.assertRegex(run("readelf", "-d", library), r"soname: \[libirvet\.so\.\d+\]")
        symbols = run("nm", "--dynamic", "--defined-only", "--demangle", "--just-symbols", library).splitlines()
        headers = "".join(header.read_text() for header in (self.prefix / "include").rglob("*.h"))
        words = set(re.findall(r"\w+", headers))
        names = {symbol: set(re.findall(r"\w+", re.split(r"[(\[<]", symbol)[0])) for symbol in symbols}
        self.assertEqual([symbol for symbol in symbols if not names[symbol] <= words | {"operator"}], [])
        declared = re.findall(r"^IRVET_API .*\b(irvet_\w+)\(", headers, re.MULTILINE)
        self.assertCountEqual([symbol for symbol in symbols if symbol.startswith("irvet_")], declared)

    @needs()
    def test_irvet_check_runs_again_only_for_what_changed(self):
        each = SAMPLES[0]
        first, second, third = (stem + each.suffix for stem in ("a", "b", "made"))
        self.write(first, each.valid)
        self.write(second, each.valid)
        log = self.build("NONE", f"""
            irvet_check(TARGET sources FILES {first} {second} OPTIONS --target-env vulkan1.3)
            add_custom_command(OUTPUT {third} COMMAND cp ${{CMAKE_SOURCE_DIR}}/{first} {third})
            add_custom_target(compiled ALL DEPENDS {third})
            irvet_check(TARGET compiled FILES {third})
        """)
        self.assertCountEqual(re.findall(r"Checking (\S+)", log), [first, second, third])
        self.assertNotIn("1 valid", log)
        self.assertNotIn("Checking", run("cmake", "--build", self.folder / "build"))
        self.write(second, each.invalid)
        for _ in range(2):
            log = self.irvet("--build", "build", program="cmake", status=1).stdout
            self.assertEqual(re.findall(r"Checking (\S+)", log), [second])
            self.assertIn(f"error[{each.ir}.", log)


class DebianPackageTest(ProgramTest):
    def test_the_unpacked_program_runs(self):
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder, cwd=self.folder)
        (package,) = self.folder.glob("irvet_*.deb")
        self.assertIn("libc6", run("dpkg-deb", "--field", package, "Depends"))
        run("dpkg-deb", "--extract", package, self.folder / "root")
        usr = self.folder / "root/usr"
        for path in ("man/man1/irvet.1", "bash-completion/completions/irvet", "zsh/vendor-completions/_irvet"):
            self.assertIn("target", (usr / "share" / path).read_text())
        self.irvet("check", self.write("empty.spv", ""), program=usr / "bin/irvet", status=1)
        for each in SAMPLES:
            self.irvet("check", self.write("a" + each.suffix, each.valid), program=usr / "bin/irvet", status=0)
        if CACHE["CMAKE_BUILD_TYPE"] == "Release":
            self.assertLess((usr / "bin/irvet").stat().st_size, 6_000_000)


class FetchContentTest(ConsumerTest):
    def commit_working_tree(self):
        repository = self.folder / "repository"
        for name in ("cmake", "include", "src"):
            shutil.copytree(ROOT / name, repository / name)
        shutil.copy(ROOT / "CMakeLists.txt", repository)
        self.write("repository/build/.keep", "")
        for command in ("init --initial-branch main", "add .", "-c user.name=test -c user.email= commit -m test"):
            run("git", *command.split(), cwd=repository)
        return repository.as_uri()

    def test_from_a_git_url(self):
        # With Makefiles and these folders, the compile commands are those of this build, so ccache has the objects.
        clone = self.folder / "irvet"
        names = [self.write("a" + each.suffix, each.valid) for each in SAMPLES]
        self.write_project("C CXX", f"""
            include(FetchContent)
            set(IRVET_PROGRAM ON)
            FetchContent_Declare(irvet GIT_REPOSITORY {self.commit_working_tree()} GIT_TAG main
                                 SOURCE_DIR {clone} BINARY_DIR {clone}/build)
            FetchContent_MakeAvailable(irvet)
            foreach(language c cpp)
              add_executable(check_${{language}} check.${{language}})
              target_link_libraries(check_${{language}} irvet::irvet)
            endforeach()
        """ + "".join(f"irvet_check(TARGET check_c FILES {name})\n" for name in names))
        same = r"IRVET_WITH_\w+|IRVET_WERROR|CMAKE_BUILD_TYPE|CMAKE_CXX_COMPILER(_LAUNCHER)?"
        settings = [f"-D{name}={value}" for name, value in CACHE.items() if re.fullmatch(same, name)]
        run("cmake", "-S", self.folder, "-B", self.folder / "build", "-G", "Unix Makefiles", *settings)
        environment = dict(os.environ, CCACHE_BASEDIR=clone)
        log = run("cmake", "--build", self.folder / "build", "-j", os.cpu_count(), env=environment)
        self.assertEqual(log.count("Checking a."), len(SAMPLES))
        self.assert_checks(self.folder / "build/check_c")
        self.assert_checks(self.folder / "build/check_cpp")
