"""What `sinew run` and `sinew demo` show, in pictures and in a window, and the input that they get."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ASSETS = Path(__file__).resolve().parents[2] / "assets"
MODEL, CLIPS = ASSETS / "mannequin.glb", ASSETS / "mannequin.ani.glb"
WIDTH, HEIGHT = 96, 64
SIZE = ("--size", WIDTH, HEIGHT)
START = "local sinew = require 'sinew' local world = sinew.world() "
# It echoes each frame's input that has anything in it.
ECHO = START + """
io.stdout:setvbuf "line"
local frame = { title = "echo", camera = { distance = 5, pitch = 0, field_of_view = math.pi / 2 } }
assert(world:show(frame).has_window)
print "ready"
repeat
  local input = world:show(frame)
  local ray = input.cursor_ray
  local point = ray.origin - ray.displacement * (ray.origin.z / ray.displacement.z)
  for name in pairs(input.pressed) do
    print(name, input.held.shift, ("%.2f %.2f %.1f %.1f"):format(input.cursor_x, input.cursor_y, point.x, point.y))
  end
  if input.wheel ~= 0 then print("wheel", input.wheel) end
  if input.drag_x ~= 0 then print("drag", input.drag_x) end
until input.pressed.escape
"""


class ScreenTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.environment = os.environ | {"DISPLAY": "", "SINEW_CACHE": str(self.folder / "cache")}

    def start(self, *command):
        process = subprocess.Popen(list(map(str, command)), cwd=self.folder, env=self.environment, text=True,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(process.communicate)
        self.addCleanup(process.terminate)
        return process

    def sinew(self, *arguments, status=0):
        process = self.start(os.environ["SINEW"], *arguments)
        output, errors = process.communicate(timeout=300)
        self.assertEqual(process.returncode, status, errors)
        return output + errors

    def script(self, text):
        (self.folder / "game.lua").write_text(text)
        return "game.lua"

    def pixels(self, path):
        """A function from a place in the picture, from 0 to 1 each way, to its colour."""
        decode = ["ffmpeg", "-v", "error", "-i", self.folder / path, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
        data = subprocess.run(decode, capture_output=True, check=True).stdout
        self.assertEqual(len(data), 3 * WIDTH * HEIGHT)
        return lambda x, y: tuple(data[3 * (int(y * HEIGHT) * WIDTH + int(x * WIDTH)):][:3])


class Pictures(ScreenTest):
    def picture(self, text, *arguments):
        self.sinew("run", self.script(START + text), "--screenshot", "out.png", *SIZE, *arguments)
        return self.pixels("out.png")

    def assert_mostly(self, channel, color):
        self.assertGreater(color[channel], 1.5 * sorted(color)[1], color)

    def test_the_last_frame_has_its_camera_figures_tints_and_text_though_the_world_has_gone(self):
        at = self.picture(f"""
            local hero = world:create_instance {{ prefab = "{MODEL}" }}
            local ball = {{ shape = sinew.sphere(0.3) }}
            ball.node = world:create_node {{ translation = {{ -0.8, 1.3, 0 }} }}
            world:step(0)
            for _, color in ipairs {{ 0x00ff00, 0xff0000 }} do
              ball.color = color
              world:show {{
                camera = {{ target = {{ 0, 1.3, 0 }}, distance = 2.5, pitch = 0 }}, figures = {{ ball }},
                stage = {{ floor_color = 0x0000ff }}, tints = {{ {{ instance = hero, color = 0x00ff00 }} }},
                texts = {{ {{ text = " ", anchor = {{ 1, 0 }} }} }},
              }}
            end
            world:close()""")
        self.assert_mostly(0, at(0.25, 0.55))
        self.assert_mostly(1, at(0.5, 0.5))
        self.assert_mostly(2, at(0.1, 0.95))
        self.assertLess(max(at(0.85, 0.22)), 100)
        self.assertGreater(max(at(0.1, 0.2)), 200)

    def test_a_script_that_only_steps_is_framed_and_outlined(self):
        ball = "world:create_body({ position = { 500, 50, 0 } }, { shape = sinew.sphere(9) }) "
        at = self.picture(ball + "while true do world:step(1 / 60) end", "--frames", 2)
        colors = [at(x / WIDTH, y / HEIGHT) for x in range(WIDTH) for y in range(HEIGHT)]
        self.assertGreater(sum(green > red + 60 and green > blue + 40 for red, green, blue in colors), 50)

    def test_shows_are_counted_and_not_steps_once_there_is_one(self):
        loop = self.script(START + "while true do world:show() world:step(0) world:step(0) io.write 'x' end")
        self.assertEqual(self.sinew("run", loop, "--headless", "--frames", 3), "xxx")
        self.assertIn("no display", self.sinew("run", loop, "--frames", 1))
        self.assertIn("x" * 600 + "/", self.sinew("run", loop, "--screenshot", "out.png", *SIZE))

    def test_a_script_that_fails_keeps_the_old_picture(self):
        (self.folder / "out.png").write_text("old")
        self.sinew("run", self.script(START + "world:show() error 'no'"), "--screenshot", "out.png", status=1)
        self.assertEqual((self.folder / "out.png").read_text(), "old")
        self.assertIn("cannot write", self.sinew("run", self.script(""), "--screenshot", "a/b.png", *SIZE, status=1))

    def test_a_script_in_utf16_is_refused_by_name(self):
        (self.folder / "wide.lua").write_text("print 'x'", encoding="utf-16")
        self.assertIn("wide.lua: it is UTF-16", self.sinew("run", "wide.lua", "--headless", status=1))


class Demo(ScreenTest):
    def test_with_no_display_it_reports_and_writes_a_picture_the_same_on_any_threads(self):
        report = self.sinew("demo", "--threads", 1, "--crowd", 12, *SIZE)
        picture = Path(report.splitlines()[-1])
        self.assertEqual(picture, self.folder.resolve() / "sinew-demo.png")
        self.assertGreater(len({self.pixels(picture)(x / 8, 0.5) for x in range(8)}), 4)
        self.assertRegex(report, r"vector target: (avx512|avx2|sse4|neon|scalar)")
        for stage in ["controllers", "broad phase", "narrow phase", "solve", "skin matrices", "nodes"]:
            self.assertRegex(report, stage + r" +\d+\.\d+ ms")

        threaded = self.sinew("demo", "--threads", 3, "--crowd", 12, "--screenshot", "other.png", *SIZE)
        self.assertIn(re.findall(r"state hash: \w+", report)[0], threaded)
        self.assertEqual((self.folder / "other.png").read_bytes(), picture.read_bytes())

    def test_options_reach_the_script(self):
        files = ("--model", MODEL, "--anim", CLIPS, "--anim", ASSETS / "bow.ani.glb")
        report = self.sinew("demo", *files, "--clip", "run", "--crowd", 1, "--frames", 2, "--headless")
        self.assertRegex(report, r'(?s)3 of mannequin.glb walking with "run".* 2 ticks in 2 frames')
        self.assertEqual(os.listdir(self.folder), ["cache"])

    def test_an_installed_program_runs_the_demo_beside_it(self):
        for folder in ["bin", "share/sinew/demo"]:
            (self.folder / folder).mkdir(parents=True)
        (self.folder / "share/sinew/demo/main.lua").write_text("print(...)")
        program = shutil.copy(os.environ["SINEW"], self.folder / "bin")
        installed = self.start(program, "demo", "--headless", "--crowd", 3)
        self.assertEqual(installed.communicate()[0], "--crowd\t3\n")

    def test_bad_input_and_usage(self):
        for arguments, words in [(["--model", "absent.glb"], "absent.glb"), (["--anim", MODEL], "has no clips"),
                                 (["--model", CLIPS], "no mesh"), (["--clip", "fly"], '"fly"')]:
            message = self.sinew("demo", *arguments, status=1)
            self.assertIn(words, message)
            self.assertNotIn(".lua", message)
        for arguments in [["--threads", 0], ["--crowd", "many"], ["--model"], ["--modle", MODEL]]:
            self.sinew("demo", *arguments, status=2)


class InWindow(ScreenTest):
    def setUp(self):
        super().setUp()
        server = self.start("Xvfb", ":82", "-noreset", "-displayfd", 1, "-screen", 0, "200x100x24")
        if not server.stdout.readline():
            self.skipTest("Xvfb could not take display :82")
        self.environment["DISPLAY"] = ":82"

    def xdotool(self, words):
        subprocess.run(["xdotool", *words.split()], env=self.environment, check=True, capture_output=True, timeout=60)

    def test_a_script_gets_real_keys_and_the_mouse(self):
        game = self.start(os.environ["SINEW"], "run", self.script(ECHO), "--size", 200, 100)
        self.assertEqual(game.stdout.readline(), "ready\n")
        self.xdotool("search --sync --onlyvisible --name echo windowfocus --sync mousemove 150 25")
        place = "0.75 0.25 5.0 2.5"
        for action, echo in [("key w", f"w nil {place}"), ("keydown Shift_L", f"shift true {place}"),
                             ("mousedown 3", f"mouse_right true {place}"), ("mousemove 100 25", "drag -0.5"),
                             ("click 4", "wheel 1.0")]:
            self.xdotool(action)
            self.assertEqual(game.stdout.readline().split(), echo.split())
        self.xdotool("key Escape")
        self.assertEqual(game.wait(60), 0)

    def test_the_demo_plays_until_escape(self):
        game = self.start(os.environ["SINEW"], "demo", "--crowd", 0, "--size", 200, 100)
        self.xdotool("search --sync --onlyvisible --name Sinew.demo$ windowfocus --sync key w space f g o h r Escape")
        output, errors = game.communicate(timeout=120)
        self.assertEqual(game.returncode, 0, errors)
        self.assertIn("state hash", output)


if __name__ == "__main__":
    unittest.main()
