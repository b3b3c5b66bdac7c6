"""Many inputs in one run: order, folders, threads, the summary and progress."""

import functools
import json
import os
import pty
import resource
import shutil
import subprocess
import sys
import time
import unittest

from harness import IRVET, SAMPLES, SPIRV, ProgramTest, needs, posix_only


@needs()
class BatchTest(ProgramTest):
    def test_output_is_in_input_order_on_any_number_of_threads(self):
        names = []
        for index in range(600):
            each = SAMPLES[index % len(SAMPLES)]
            padding = "\n" * (300_000 if index % 100 == 0 else 0)
            content = (each.valid if index % 7 else each.invalid) + padding
            names.append(self.write(f"{index * 7919 % 600}{each.suffix}", content))
        alone = self.results("-j1", *names, status=1)
        self.assertEqual([result["file"] for result in alone], names)
        self.assertEqual([result["valid"] for result in alone], [index % 7 != 0 for index in range(600)])
        for jobs in ("0", "2", "16"):
            self.assertEqual(self.results("-j", jobs, *names, status=1), alone)

    def test_a_file_among_small_ones_has_the_result_that_it_has_alone(self):
        each = SAMPLES[0]
        small = self.write("small" + each.suffix, each.valid)
        # Their faults are at their ends, around the size up to which files are read ahead.
        sizes = 32767, 32768, 32769
        others = [self.write(f"{size}{each.suffix}", each.invalid.rjust(size, "\n")) for size in sizes]
        others += self.write("empty.spv", ""), self.write("notes.txt", "text"), "gone.spv"
        alone = {name: json.loads(self.irvet("check", "--format", "json", name, status=status).stdout)
                 for name, status in zip([small, *others], (0, 1, 1, 1, 1, 2, 2), strict=True)}
        names = [name for other in others for name in (small, small, other)] * 40
        for jobs in ("-j1", "-j2"):
            self.assertEqual(self.results(jobs, *names, status=2), [alone[name] for name in names])

    @posix_only
    def test_reading_ahead_needs_few_descriptors(self):
        each = SAMPLES[0]
        names = [self.write("a" + each.suffix, each.valid)] * 5000
        for jobs, limit in (("-j1", 8), ("-j16", 100)):
            set_limit = functools.partial(resource.setrlimit, resource.RLIMIT_NOFILE, (limit, limit))
            self.assertIn("5000 valid", self.irvet("check", jobs, *names, status=0, preexec_fn=set_limit).stderr)

    @posix_only
    @unittest.skipUnless(sys.platform == "linux", "needs O_NOATIME")
    def test_an_input_keeps_its_access_time(self):
        each = SAMPLES[0]
        name = self.write("a" + each.suffix, each.valid)
        os.utime(self.folder / name, (1000, 2000))
        self.irvet("check", name, status=0)
        self.assertEqual((self.folder / name).stat().st_atime, 1000)

    @posix_only
    @unittest.skipUnless(os.geteuid() == 0, "must run the program as another user")
    def test_the_files_of_another_user_are_read(self):
        each = SAMPLES[0]
        names = [self.write("a" + each.suffix, each.valid)] * 3
        program = shutil.copy(IRVET, self.folder)
        self.folder.chmod(0o755)
        self.assertIn("3 valid", self.irvet("check", "-j1", *names, status=0, program=program, user=65534).stderr)

    @posix_only
    def test_a_slow_input_holds_back_more_outcomes_than_may_wait(self):
        each = SAMPLES[0]
        name = self.write("a" + each.suffix, each.invalid)
        command = [IRVET, "check", "-j4", "--input-format", each.suffix[1:], "-", *[name] * 5000]
        with subprocess.Popen(command, cwd=self.folder, stdin=-1, stdout=subprocess.DEVNULL, stderr=-1) as process:
            time.sleep(0.5)
            _, summary = process.communicate(each.valid.encode())
        self.assertIn(b"5001 files: 1 valid, 5000 invalid (5000 errors)", summary)

    def test_a_folder_gives_its_known_suffixes_in_order_at_any_depth(self):
        each = SAMPLES[0]
        stems = "a", "b/c/d", "e", "grow", "größe", "long_prefix", "long_prefix_1", "long_prefix_z", "long_prefix_ä"
        names = [f"tree/{stem}{each.suffix}" for stem in stems]
        for name in (*reversed(names), "tree/notes.txt"):
            self.write(name, each.valid)
        for folder in ("tree", "tree/"):
            self.assertEqual([result["file"] for result in self.results(folder, status=0)], names)

    def test_an_unreadable_file_is_named_and_the_rest_are_checked(self):
        each = SAMPLES[0]
        missing, invalid = self.results("gone.spv", self.write("a" + each.suffix, each.invalid), status=2)
        self.assertEqual((missing["file"], missing["valid"]), ("gone.spv", False))
        self.assertEqual(missing["diagnostics"][0]["rule"], "io.file.unreadable")
        self.assertEqual(invalid["diagnostics"][0]["line"], each.faulty_line)

    def test_no_input_found(self):
        self.write("tree/notes.txt", "")
        self.assertIn("no input found in tree", self.irvet("check", "tree", status=2).stderr)

    def test_summary(self):
        each = SAMPLES[0]
        names = self.write("a" + each.suffix, each.valid), self.write("b" + each.suffix, each.invalid), "gone.spv"
        run = self.irvet("check", *names, status=2)
        self.assertEqual(run.stderr.splitlines()[0], "3 files: 1 valid, 1 invalid, 1 not checked (1 error)")

    @needs("spirv")
    def test_summary_says_when_vulkan_was_not_asked_for(self):
        name = self.write("a.spvasm", SPIRV.valid)
        self.assertIn("--target-env", self.irvet("check", name, status=0).stderr)
        self.assertEqual(self.irvet("check", "--target-env", "spv1.6", name, status=0).stderr, "1 file: 1 valid\n")

    @posix_only
    def test_progress_shows_on_a_terminal_after_a_second_and_is_erased(self):
        each = SAMPLES[0]
        command = [IRVET, "check", "-j1", "--input-format", each.suffix[1:], "-", self.write("a", each.valid)]
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        with subprocess.Popen(command, cwd=self.folder, stdin=-1, stderr=terminal, env={"TERM": "xterm"}) as process:
            os.close(terminal)
            # More than a pipe holds, so that the pause starts after the batch has.
            process.stdin.write(each.valid.encode() + b"\n" * 200_000)
            time.sleep(1.1)
        shown = b""
        while b"valid" not in shown:
            shown += os.read(screen, 1000)
        self.assertRegex(shown, rb"checked 1 of 2 files.*\r\x1b\[K2 files: 2 valid")
