"""BVH and .anim through the commands, and `sinew export`."""

import json
import os
import unittest
from pathlib import Path

import jsonschema
from command_case import CommandCase

ROOT = Path(__file__).resolve().parents[2]
PRESS = ROOT / "examples" / "press.anim"
CORPUS = Path(os.environ["SINEW_SHARED_DIR"]).resolve() / "corpus"


class SourceCase(CommandCase):
    def assert_same_pose(self, first, second, *options, tolerance=1e-3):
        one, other = (self.json_of("pose", *files, "--vertices", *options) for files in (first, second))
        gaps = [abs(a - b) for mine, theirs in zip(one["nodes"], other["nodes"], strict=True)
                for a, b in zip(mine["world"][12:], theirs["world"][12:])]
        gaps += [abs(a - b) for mine, theirs in zip(one["primitives"], other["primitives"], strict=True)
                 for p, q in zip(mine["positions"], theirs["positions"], strict=True) for a, b in zip(p, q)]
        self.assertLessEqual(max(gaps), tolerance)


class Authored(SourceCase):
    def test_the_manual_shows_the_example(self):
        self.assertIn(PRESS.read_text(), (ROOT / "docs" / "clip_sources.md").read_text())

    def test_the_example_poses_as_a_source_compiled_and_exported(self):
        ram = self.json_of("pose", PRESS, "--time", 0.75)["nodes"][2]
        self.assertAlmostEqual(ram["world"][13], 1 - 0.4 * 0.75, delta=1e-3)
        self.sinew("compile", PRESS, "-o", "out")
        self.sinew("export", PRESS, "-o", "source.glb")
        self.sinew("export", "out/press.anim", "-o", "compiled.GLB")
        self.sinew("export", "source.glb", "-o", "again.anim")
        self.assert_same_pose([PRESS], ["source.glb", "--anim", "again.anim"], "--time", 1.2)
        for other in ("out/press.anim", "source.glb", "compiled.GLB"):
            self.assert_same_pose([PRESS], [other], "--time", 1.2)

    def test_export_refuses_with_the_cause(self):
        self.sinew("export", PRESS, "-o", "press.glb")
        self.assert_refused(["export", PRESS, "--clip", "stmap", "-o", "a.glb"], 'did you mean "stamp"')
        self.assert_refused(["export", "press.glb", "-o", "./press.glb"], "one of the inputs")
        self.assert_refused(["export", PRESS, "-o", "a.fbx"], r"\.glb or \.anim", status=2)
        self.assert_refused(["export", PRESS, "--anim", "gone.bvh", "-o", "a.glb"], "gone.bvh: ")
        self.assertEqual(os.listdir(self.folder), ["press.glb"])

    def test_the_schema_agrees_with_the_reader(self):
        schema = jsonschema.Draft7Validator(json.loads((ROOT / "docs" / "anim.schema.json").read_text()))
        self.sinew("export", PRESS, "-o", "written.anim")
        schema.validate(json.loads((self.folder / "written.anim").read_text()))
        text = PRESS.read_text()
        schema.validate(json.loads(text))
        for old, new in (('"angles"', '"rotation"'), ('"turn"', '"spin"'), ('"in"', '"spline"'), ('"-y"', '"w"'),
                         ('"turn"', '"move": 1, "turn"'), ('"frame": 15', '"frame": -1'), ('"version": 1,', "")):
            (self.folder / "bad.anim").write_text(text.replace(old, new))
            self.assertFalse(schema.is_valid(json.loads(text.replace(old, new))), new)
            self.assert_refused(["inspect", "bad.anim"], r"bad\.anim: line \d+, ")


@unittest.skipUnless(CORPUS.is_dir(), "the corpus is absent")
class Corpus(SourceCase):
    def test_exports_import_back_to_the_same_poses(self):
        for name in ("characters/Fox.glb", "characters/RobotExpressive.glb", "characters/mannequiny.glb",
                     "mocap/131_03.bvh"):
            with self.subTest(name):
                self.sinew("export", CORPUS / name, "-o", "back.glb")
                self.assert_same_pose([CORPUS / name], ["back.glb"], "--time", 0.43)

    def test_clips_from_another_file_are_exported_with_the_model(self):
        model, clips = (CORPUS / "characters" / name for name in ("Knight.glb", "Mage.glb"))
        self.sinew("export", model, "--anim", clips, "--clip", "Walking_A", "-o", "walk.glb")
        self.assert_same_pose([model, "--anim", clips, "--clip", "Walking_A"], ["walk.glb"], "--time", 0.3,
                              tolerance=5e-3)

    def test_an_exported_take_drives_a_model_as_the_take_does(self):
        take, model = CORPUS / "mocap/131_03.bvh", CORPUS / "characters/Knight.glb"
        self.sinew("export", take, "-o", "take.glb")
        # Each side is compressed on its own, and the helmet magnifies what that does to the take's small head.
        self.assert_same_pose([model, "--anim", take], [model, "--anim", "take.glb"], "--retarget", "--time", 1.3,
                              "--max-error", 0.05)

    def test_a_take_has_the_unit_that_is_given(self):
        hips = self.json_of("pose", CORPUS / "mocap/131_01.bvh", "--time", 0, "--bvh-unit", 1)["nodes"][0]
        self.assertAlmostEqual(hips["world"][13], 16.9002, delta=0.01)
        turned = self.json_of("pose", CORPUS / "mocap/131_01.bvh", "--time", 0, "--bvh-unit", 1, "--bvh-up", "Z")
        self.assertAlmostEqual(turned["nodes"][0]["world"][14], -16.9002, delta=0.01)


if __name__ == "__main__":
    unittest.main()
