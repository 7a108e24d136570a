"""Runs `sinew view` as a user does. The first argument is the folder that holds it."""

import os
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAMS = Path(sys.argv.pop(1)).resolve()
ASSETS = Path(__file__).resolve().parents[2] / "assets"
MODEL = ASSETS / "mannequin.glb"
CLIPS = ASSETS / "mannequin.ani.glb"
SMALL = ("--size", 96, 64)


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_program(self, name, *arguments, status=0, **variables):
        environment = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY")}
        done = subprocess.run(
            [PROGRAMS / name, *map(str, arguments)],
            cwd=self.folder,
            env=environment | variables,
            capture_output=True,
            text=True,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout if status == 0 else done.stderr

    def read_png(self, path):
        png = (self.folder / path).read_bytes()
        self.assertEqual(png[:8], b"\x89PNG\r\n\x1a\n")
        self.assertEqual(struct.unpack(">II", png[16:24]), SMALL[1:])
        return png


class View(ProgramTest):
    def view(self, *arguments, **options):
        return self.run_program("sinew", "view", *arguments, *SMALL, **options)

    def picture(self, *arguments):
        self.view(*arguments, "--screenshot", "out.png")
        return self.read_png("out.png")

    def test_compiled_assets_look_like_their_sources_and_time_moves_them(self):
        self.run_program("sinew", "compile", MODEL, CLIPS, "-o", "compiled")
        moment = ("--clip", "run", "--time", 0.3)
        expected = self.picture("--anim", CLIPS, MODEL, *moment)
        compiled = self.picture("compiled/mannequin.glb", "--anim", "compiled/mannequin.ani.glb", *moment)
        self.assertEqual(compiled, expected)
        self.assertNotEqual(self.picture(MODEL, "--anim", CLIPS, "--clip", "run", "--time", 0.5), expected)

    def test_bad_input_names_the_cause_and_keeps_the_old_picture(self):
        (self.folder / "out.png").write_text("old")
        (self.folder / "cut.glb").write_bytes(MODEL.read_bytes()[:999])
        for arguments, words in [
            (["absent.glb"], "absent.glb"),
            (["cut.glb"], "cut.glb"),
            ([MODEL, "--anim", MODEL], "mannequin.glb: the file has no clips"),
            ([MODEL, "--anim", CLIPS, "--clip", "fly"], "walk"),
            ([MODEL, "--edit", "--joint", "tail"], 'no joint "tail"'),
        ]:
            self.assertIn(words, self.view(*arguments, "--screenshot", "out.png", status=1))
        self.assertEqual((self.folder / "out.png").read_text(), "old")

    def test_a_picture_that_cannot_be_written_leaves_nothing_behind(self):
        (self.folder / "taken.png").mkdir()
        for path in ["absent/out.png", "taken.png"]:
            self.assertIn(f"{path}: cannot write", self.view(MODEL, "--screenshot", path, status=1))
        self.assertEqual(os.listdir(self.folder), ["taken.png"])

    def test_no_display_or_no_driver_is_explained(self):
        self.assertIn("--screenshot", self.view(MODEL, status=1))
        message = self.view(MODEL, "--screenshot", "out.png", status=1, __EGL_VENDOR_LIBRARY_FILENAMES="absent.json")
        self.assertIn("EGL found no driver", message)

    def test_bad_usage(self):
        for arguments in [[], [MODEL, "--time", "nan"], [MODEL, "--size", 0, 5], [MODEL, "--size", 5], [MODEL, MODEL]]:
            self.run_program("sinew", "view", *arguments, status=2)
        for words in ["--record a.txt", "--show bones", "--ragdoll up", "--seconds 1", "--record a.gif --seconds nan",
                      "--screenshot hero.glb"]:
            self.run_program("sinew", "view", MODEL, *words.split(), status=2)

    def test_overlays_ragdolls_and_panels_reach_the_picture(self):
        choices = [[], ["--show", "skeleton,colliders"], ["--ragdoll", "limp", "--seconds", 1], ["--edit"]]
        self.assertEqual(len({self.picture(MODEL, *choice) for choice in choices}), len(choices))
        for name in ["panels", "no-panels"]:
            self.run_program("sinew", "view", MODEL, f"--{name}", "--size", 720, 360, "--screenshot", f"{name}.PNG")
        self.assertNotEqual((self.folder / "panels.PNG").read_bytes(), (self.folder / "no-panels.PNG").read_bytes())


class Record(ProgramTest):
    def record(self, path, *arguments, **options):
        arguments = (MODEL, "--anim", CLIPS, "--clip", "run", "--size", 95, 63, "--record", path, *arguments)
        return self.run_program("sinew", "view", *arguments, **options)

    def test_a_gif_and_a_video_hold_frames_that_differ(self):
        for path, pixels in [("a:b.GIF", 95 * 63), ("run.mp4", 96 * 64)]:
            self.record(path, "--seconds", 0.4, "--fps", 10)
            decode = ["ffmpeg", "-v", "error", "-i", self.folder / path, "-f", "rawvideo", "-pix_fmt", "gray", "-"]
            frames = subprocess.run(decode, capture_output=True, check=True).stdout
            self.assertEqual(len(frames), 4 * pixels)
            self.assertGreater(sum(abs(a - b) > 30 for a, b in zip(frames[:pixels], frames[-pixels:])), 50)

    def test_a_failure_is_explained_and_keeps_the_old_file(self):
        (self.folder / "old.gif").write_text("old")
        self.assertIn("absent/a.gif: cannot write", self.record("absent/a.gif", status=1))
        self.assertIn("ffmpeg is not installed", self.record("old.gif", status=1, PATH=str(self.folder)))
        (self.folder / "ffmpeg").write_text("#!/bin/sh\nexit 1\n")
        (self.folder / "ffmpeg").chmod(0o755)
        self.assertIn("old.gif: cannot write", self.record("old.gif", status=1, PATH=str(self.folder)))
        self.assertEqual(sorted(os.listdir(self.folder)), ["ffmpeg", "old.gif"])
        self.assertEqual((self.folder / "old.gif").read_text(), "old")


if __name__ == "__main__":
    unittest.main()
