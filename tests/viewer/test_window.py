"""Uses `sinew view` in a window, with real mouse and key events. The first argument is the program.

The window's title tells what they did, and the tests wait for that, never for a fixed time.
"""

import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from desktop import PATIENCE, Desktop

SINEW = Path(sys.argv.pop(1)).resolve()
ASSETS = Path(__file__).resolve().parents[2] / "assets"
MODEL = ASSETS / "mannequin.glb"
CLIPS = ASSETS / "mannequin.ani.glb"

# Places in a window of this size, in pixels.
SIZE = (720, 420)
EDITOR_MIDDLE = (340, 140)
OUTER_RING = 80
FRAME_10_OF_32 = (342, 324)
TIMELINE = (300, 400)


def sinew(*arguments):
    return subprocess.run([SINEW, *map(str, arguments)], capture_output=True, check=True, text=True).stdout


def world_matrices(*arguments):
    return {node["name"]: node["world"] for node in json.loads(sinew("pose", MODEL, *arguments, "--json"))["nodes"]}


def degrees_between(a, b):
    trace = sum(a[index] * b[index] for index in (0, 1, 2, 4, 5, 6, 8, 9, 10))
    return math.degrees(math.acos(min((trace - 1) / 2, 1)))


class InWindow(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.desktop = Desktop(*SIZE)
        self.addCleanup(self.desktop.close)
        self.clips = Path(shutil.copy(CLIPS, self.folder / "crème 走.ani.glb"))
        self.desktop.launch(SINEW, "view", shutil.copy(MODEL, self.folder), "--size", *SIZE)
        self.desktop.wait_for_title("mannequin.glb - Sinew")

    def do(self, *words, title=None):
        self.desktop.xdotool(*words)
        if title:
            self.desktop.wait_for_title(title)

    def enter(self, shortcut, text, title):
        # A field takes the keyboard a frame or two after its shortcut, and each press of Shift makes two frames.
        self.do("key", shortcut, "Shift_L", "type", "--delay", 1, text)
        self.do("key", "Return", title=title)

    def test_drop_key_undo_redo_save_and_read_back(self):
        self.desktop.drop(self.clips, *EDITOR_MIDDLE)
        self.desktop.wait_for_title("idle (1 of")
        self.enter("ctrl+f", "walk", title="walk (2 of")
        self.do("key", "e", title="walk: no joint")
        self.do("mousemove", *FRAME_10_OF_32, "click", 1, title="frame 10 ")

        # C puts the joint in the middle of the view, where the mouse can then pick it.
        x, y = EDITOR_MIDDLE
        self.enter("ctrl+f", "left_lower_leg", title="walk: left_lower_leg")
        self.do("key", "c", "mousemove", x - 90, 10, "click", 1, title="walk: no joint")
        self.do("mousemove", x, y, "click", 1, title="walk: left_lower_leg")
        self.do("mousemove", x + OUTER_RING, y, "mousedown", 1, "mousemove", x, y + OUTER_RING, "mouseup", 1,
                title="walk*: ")
        self.do("key", "ctrl+z", title="walk: ")
        self.do("key", "ctrl+y", title="walk*: ")

        self.desktop.press_close_button()
        self.do("key", "Shift_L", "Escape", "Right", title="walk*: left_lower_leg, frame 11 ")
        self.enter("ctrl+s", "kick", title="kick.anim: ")
        self.desktop.press_close_button()
        self.assertEqual(self.desktop.program.wait(PATIENCE), 0)

        for frame, turn in [(9, 0), (10, 90), (11, 0)]:
            before = world_matrices("--anim", CLIPS, "--clip", "walk", "--time", frame / 30)
            after = world_matrices("--anim", self.folder / "kick.anim", "--time", frame / 30)
            for name in before:
                expected = turn if name in ("left_lower_leg", "left_foot", "left_toes") else 0
                self.assertAlmostEqual(degrees_between(before[name], after[name]), expected, delta=1, msg=(name, frame))

    def test_open_search_scrub_reload_and_quit(self):
        clips = shutil.copy(CLIPS, self.folder)
        self.enter("ctrl+o", CLIPS.name, title="idle (1 of")
        self.enter("ctrl+f", "ru", title="run (3 of")
        self.do("mousemove", *TIMELINE, "click", 1, title="paused")
        sinew("retarget", MODEL, "--anim", CLIPS, "--clip", "run", "-o", self.folder / "run.glb")
        os.replace(self.folder / "run.glb", clips)
        self.desktop.wait_for_title("run (1 of 1, paused)")
        self.do("key", "q")
        self.assertEqual(self.desktop.program.wait(PATIENCE), 0)


if __name__ == "__main__":
    unittest.main()
