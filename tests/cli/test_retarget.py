"""`sinew retarget`, and the options that retarget for `sinew pose`."""

import json
import math
import unittest
from pathlib import Path

from command_case import CommandCase, files_under, read_glb, write_glb

ASSETS = Path(__file__).resolve().parents[2] / "assets"
CLIPS = ASSETS / "mannequin.ani.glb"


class Retarget(CommandCase):
    def make_model(self, file, rename):
        """The mannequin at twice its size, with a name for each node from its index and its own name."""
        document, binary = read_glb(ASSETS / "mannequin.glb")
        for index, node in enumerate(document["nodes"]):
            node["name"] = rename(index, node.get("name", ""))
            node["translation"] = [2 * part for part in node.get("translation", [0, 0, 0])]
        for skin in document["skins"]:
            del skin["inverseBindMatrices"]
        write_glb(self.folder / file, document, binary)
        return document["skins"][0]["joints"]

    def places(self, joints, model, *options):
        nodes = self.json_of("pose", model, "--clip", "walk", "--time", 0.3, *options)["nodes"]
        return [node["world"][12:15] for node in nodes if node["index"] in joints]

    def assert_twice_the_walk(self, joints, *arguments):
        walk = self.places(joints, ASSETS / "mannequin.glb", "--anim", CLIPS)
        for small, large in zip(walk, self.places(joints, *arguments), strict=True):
            self.assertLess(math.dist([2 * part for part in small], large), 0.01)

    def test_one_rig_fits_other_proportions_unasked(self):
        joints = self.make_model("giant.glb", lambda index, name: name)
        self.assert_twice_the_walk(joints, "giant.glb", "--anim", CLIPS)
        self.sinew("export", "giant.glb", "--anim", CLIPS, "-o", "walking.glb")
        self.assert_twice_the_walk(joints, "walking.glb")

    def test_another_rig_is_retargeted_at_load_or_baked(self):
        joints = self.make_model("giant.glb", lambda index, name: "giant:" + name)
        self.assert_refused(["pose", "giant.glb", "--anim", CLIPS], "does not fit.*--retarget")
        self.json_of("pose", "giant.glb", "--anim", CLIPS, "--retarget")
        mittens = {f"giant:{side}_fingers": f"{side}_fingers" for side in ("left", "right")}
        (self.folder / "map.json").write_text(json.dumps({"version": 1, "joints": mittens}))
        self.assert_twice_the_walk(joints, "giant.glb", "--anim", CLIPS, "--map", "map.json")
        for output in ("baked", "again", "baked.glb"):
            self.sinew("retarget", "giant.glb", "--anim", CLIPS, "--clip", "walk", "--map", "map.json", "-o", output)
            self.assert_twice_the_walk(joints, "giant.glb", "--anim", output)
        self.assert_twice_the_walk(joints, "baked.glb")
        self.assertEqual(files_under(self.folder / "baked"), files_under(self.folder / "again"))

    def test_the_output_replaces_nothing_else(self):
        (self.folder / "walks.ani.glb").write_bytes(CLIPS.read_bytes())
        (self.folder / "art").mkdir()
        (self.folder / "art/level.mesh").write_text("another engine's")
        self.sinew("compile", ASSETS / "mannequin.glb", "walks.ani.glb", "-o", "out")
        before = files_under(self.folder)
        bake = ["retarget", ASSETS / "mannequin.glb", "--clip", "walk", "--anim"]
        for output in ("art", ".", "out/mannequin.glb/"):
            self.assert_refused([*bake, CLIPS, "-o", output], "not a compiled folder of clips alone")
        for source in ("walks.ani.glb", "out/walks.ani.glb/"):
            self.assert_refused([*bake, source, "-o", source], "one of the inputs")
        for output in ("walk.anim", "walk.GLTF"):
            self.assert_refused([*bake, CLIPS, "-o", output], "must be a folder, or end in .glb", status=2)
        self.assertTrue(files_under(self.folder) == before)

    def test_faults_are_named(self):
        self.make_model("giant.glb", lambda index, name: name)
        bake = ["retarget", "giant.glb", "--anim", CLIPS, "-o", "baked"]
        for text, pattern in [({"source": {"left_fot": "x"}}, 'map.json.*line 4.*source.left_fot.*"left_foot"'),
                              ({"joint": {}}, 'map.json.*line 3.*"joints"'),
                              ({"joints": {"head": 3}}, "map.json.*line 4.*joints.head"),
                              ({"source": {"head": "haed"}}, 'map.json: source.head: .*no joint named "haed".*"head"'),
                              ({"joints": {"haed": None}}, 'map.json: joints.haed: giant.glb: .*"haed".*"head"')]:
            (self.folder / "map.json").write_text(json.dumps({"version": 1, **text}, indent=1), "utf-8-sig")
            self.assert_refused([*bake, "--map", "map.json"], pattern)
        self.assert_refused([*bake, "--clip", "wlak"], "wlak.*walk")
        self.assert_refused(["retarget", "giant.glb", "--anim", CLIPS, "-o", "giant.glb"], "one of the inputs")
        self.assert_refused(["pose", "giant.glb", "--lock-feet"], "requires --anim", status=2)
        self.assertFalse((self.folder / "baked").exists())


if __name__ == "__main__":
    unittest.main()
