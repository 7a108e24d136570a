"""`sinew run`, and the module under a stock interpreter."""

import fcntl
import os
import shutil
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HERO = (ROOT / "examples/hero.lua").read_text()
RUN = [os.environ["SINEW"], "run"]
STOCK = os.environ.get("STOCK_LUA")


class Hosts(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        shutil.copy(ROOT / "assets/mannequin.glb", self.folder / "hero.glb")
        shutil.copy(ROOT / "assets/mannequin.ani.glb", self.folder / "hero.ani.glb")

    def call(self, host, script, *arguments, status=0):
        (self.folder / "game.lua").write_text(script)
        process = subprocess.run([*host, "game.lua", *arguments], cwd=self.folder, capture_output=True, text=True,
                                 env={**os.environ, "DISPLAY": "", "SINEW_CACHE": str(self.folder / "cache")},
                                 timeout=120)
        self.assertEqual(process.returncode, status, process.stderr)
        return process

    def cached(self):
        return {path: path.stat().st_mtime_ns for path in (self.folder / "cache").rglob("*") if path.is_file()}

    def test_a_source_is_compiled_once_and_again_when_it_changes(self):
        self.call(RUN, HERO, "--headless")
        first = self.cached()
        self.assertEqual({path.parent.name for path in first}, {"hero.glb", "hero.ani.glb"})
        self.call(RUN, HERO)
        self.assertEqual(self.cached(), first)
        (self.folder / "hero.ani.glb").write_bytes(b"no model")
        self.assertIn("game.lua:7: ClipPlayer:load: ", self.call(RUN, HERO, status=1).stderr)

    def test_a_script_waits_for_another_that_is_compiling_its_source(self):
        with ThreadPoolExecutor() as pool, open(self.folder / "hero.glb") as source:
            fcntl.flock(source, fcntl.LOCK_EX)
            run = pool.submit(self.call, RUN, HERO, "--headless")
            self.assertFalse(wait([run], timeout=1).done)
            self.assertEqual(self.cached(), {})
        run.result()
        self.assertTrue(self.cached())

    @unittest.skipUnless(STOCK, "there is no lua5.4, or it cannot load a module built with sanitizers")
    def test_a_stock_interpreter_gives_the_same_bits(self):
        script = HERO + "print(world:tick_count(), world:state_hash())"
        output = self.call([STOCK], script).stdout
        self.assertEqual(output.split()[0], "60")
        self.assertEqual(output, self.call(RUN, script).stdout)

    def test_frames_stop_a_script_even_if_it_catches_errors(self):
        start = "local world = require 'sinew'.world() "
        loop = "while true do if pcall(world.step, world, 1 / 60) then print(world:tick_count()) end end"
        for script in (loop, f"while true do coroutine.resume(coroutine.create(function() {loop} end)) end"):
            self.assertEqual(self.call(RUN, start + script, "--frames", "3").stdout, "1\n2\n3\n")

    def test_a_script_within_its_frames_runs_to_its_end(self):
        self.assertEqual(self.call(RUN, HERO + "print 'done'", "--frames", "60").stdout, "done\n")

    def test_a_script_gets_its_arguments(self):
        output = self.call(RUN, "print(arg[0], arg[2], ...)", "a", "b c").stdout
        self.assertEqual(output, "game.lua\tb c\ta\tb c\n")

    def test_failures_have_a_status_and_a_line(self):
        self.assertIn("game.lua:2: unexpected symbol", self.call(RUN, "\n= 1", status=1).stderr)
        self.assertRegex(self.call(RUN, "error {}", status=1).stderr, r"(?s)traceback.*game.lua:1")
        for count in ("-1", "1.5", "many"):
            self.call(RUN, "", "--frames", count, status=2)
        missing = subprocess.run([*RUN, self.folder / "none.lua"], capture_output=True, text=True)
        self.assertEqual(missing.returncode, 1)
        self.assertIn("none.lua", missing.stderr)


if __name__ == "__main__":
    unittest.main()
