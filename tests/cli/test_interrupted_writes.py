"""A full disk or a kill in mid-write leaves the earlier output whole, for each command that writes."""

import resource
import signal
import unittest
from pathlib import Path

from command_case import CommandCase, files_under

ASSETS = Path(__file__).resolve().parents[2] / "assets"
MODEL, CLIPS = ASSETS / "mannequin.glb", ASSETS / "mannequin.ani.glb"


def limit_files(size, action):
    """Past the limit a write fails, or kills the program if it does not ignore the signal."""
    def limit():
        signal.signal(signal.SIGXFSZ, action)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
    return limit


class InterruptedWrites(CommandCase):
    def check(self, command, change, complaint="it cannot be written"):
        self.sinew(*command)
        before = files_under(self.folder)
        size = max(map(len, before.values())) // 2

        run = self.sinew(*command, *change, status=1, preexec_fn=limit_files(size, signal.SIG_IGN))
        self.assertIn(complaint, run.stderr)
        self.assertTrue(files_under(self.folder) == before)

        self.sinew(*command, *change, status=-signal.SIGXFSZ, preexec_fn=limit_files(size, signal.SIG_DFL))
        self.assertTrue(before.items() < files_under(self.folder).items())

        self.sinew(*command, *change)
        after = files_under(self.folder)
        self.assertEqual(after.keys(), before.keys())
        self.assertEqual(after != before, bool(change))

    def test_compile(self):
        self.check(["compile", CLIPS, "-o", "out"], ["--max-error", 0.05])

    def test_export_of_a_model(self):
        self.check(["export", MODEL, "-o", "hero.glb"], ["--anim", CLIPS])

    def test_export_of_a_clip(self):
        self.check(["export", MODEL, "--anim", CLIPS, "-o", "hero.anim", "--clip", "walk"], [])

    def test_ragdoll(self):
        self.check(["ragdoll", MODEL, "-o", "hero.ragdoll.json"], ["--mass", 80])

    def test_retarget(self):
        self.check(["retarget", MODEL, "--anim", CLIPS, "--clip", "walk", "-o", "clips"], ["--max-error", 0.05])

    def test_screenshot(self):
        self.check(["view", MODEL, "--screenshot", "hero.png"], ["--anim", CLIPS], "cannot write the picture")


if __name__ == "__main__":
    unittest.main()
