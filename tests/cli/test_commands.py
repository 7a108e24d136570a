"""`sinew compile`, `inspect` and `pose` as a user meets them, on the project's own mannequin."""

import math
import os
import shutil
import unittest
from pathlib import Path

from command_case import CommandCase, files_under, read_glb, write_glb

ASSETS = Path(__file__).resolve().parents[2] / "assets"
WALK = ["--anim", "hero.ani.glb", "--clip", "walk"]


class MannequinCase(CommandCase):
    def setUp(self):
        super().setUp()
        shutil.copy(ASSETS / "mannequin.glb", self.folder / "hero.glb")
        shutil.copy(ASSETS / "mannequin.ani.glb", self.folder / "hero.ani.glb")


class Usage(MannequinCase):
    def test_bad_usage_exits_2(self):
        for arguments, pattern in [
            ([], "compile"),
            (["dance"], "dance"),
            (["compile", "hero.glb"], "--output"),
            (["compile", "-o", "out"], "SOURCE"),
            (["inspect", "hero.glb", "--fast"], "--fast"),
            (["pose", "hero.glb", "--clip", "walk", "--clip-index", 0], "excludes"),
            (["pose", "hero.glb", "--clip-index", -1], "-1"),
            (["pose", "hero.glb", "--clip-index", 0.5], "0.5"),
            (["pose", "hero.glb", "--time", "nan"], "seconds"),
            (["pose", "hero.glb", "--time", "0,5"], "seconds"),
            (["compile", "hero.glb", "-o", "out", "--max-error", 0], "millimetres"),
            (["compile", "hero.glb", "-o", "out", "--collider", "ball"], "ball"),
            (["compile", "hero.glb", "-o", "out", "--collider", "hull", "--hull-vertices", 3], "4"),
            (["compile", "hero.glb", "-o", "out", "--hull-vertices", 8], "--collider"),
        ]:
            self.assert_refused(arguments, pattern, status=2)

    def test_help_and_version_exit_0(self):
        self.assertIn("--max-error", self.sinew("compile", "--help").stdout)
        self.assertRegex(self.sinew("--version").stdout, r"^sinew \d+\.\d+")

    def test_bad_files_exit_1_and_name_the_file_and_the_cause(self):
        (self.folder / "cut.glb").write_bytes((self.folder / "hero.glb").read_bytes()[:5000])
        (self.folder / "notes.glb").write_text("a shopping list")
        for name, cause in [("lost.glb", "no such file"), ("cut.glb", "truncated"), ("notes.glb", "not a glTF file")]:
            for command in (["compile", "-o", "out"], ["inspect"], ["pose", "--json"], ["pose", "hero.glb", "--anim"]):
                self.assert_refused([*command, name], f"^{name}: .*{cause}")
        self.assertFalse((self.folder / "out").exists())

    @unittest.skipUnless(os.path.exists("/dev/full"), "there is no full device to write to")
    def test_output_that_cannot_be_written_exits_1(self):
        with open("/dev/full", "w", encoding="utf-8") as full:
            for arguments in (["inspect", "hero.glb"], ["pose", "hero.glb", "--vertices", "--json"]):
                self.assertRegex(self.sinew(*arguments, stdout=full, status=1).stderr, "cannot")


class Compile(MannequinCase):
    def test_each_source_gets_a_folder_and_the_same_bytes_twice(self):
        run = self.sinew("compile", "hero.glb", "hero.ani.glb", "-o", "out/new")
        self.assertRegex(run.stdout, r"hero.ani.glb: \d+ joints, 0 meshes, 0 textures, 9 clips")
        first = files_under(self.folder / "out/new")
        self.assertLessEqual({"hero.glb/mesh.prefab", "hero.ani.glb/mesh.prefab", "hero.ani.glb/walk.clip"}, set(first))
        self.sinew("compile", self.folder / "hero.ani.glb", "./hero.glb", "-o", "out/new")
        self.assertTrue(files_under(self.folder / "out/new") == first)

    def test_what_has_not_changed_is_skipped_unless_forced(self):
        both = ["compile", "hero.glb", "hero.ani.glb", "-o", "out"]
        self.sinew("compile", "hero.ani.glb", "-o", "out")
        run = self.sinew(*both)
        self.assertRegex(run.stdout, r"^\[1/2\] .*\n\[2/2\] .*\n$")
        self.assertIn("hero.ani.glb: unchanged", run.stdout)
        self.assertEqual(run.stdout.count("unchanged"), 1)
        self.assertEqual(self.sinew(*both).stdout.count("unchanged"), 2)
        self.assertNotIn("unchanged", self.sinew(*both, "--force").stdout)

    def test_colliders_are_compiled_listed_and_removed(self):
        run = self.sinew("compile", "hero.glb", "hero.ani.glb", "-o", "out", "--collider", "hull",
                         "--hull-vertices", 20)
        self.assertEqual(run.stdout.count("1 collider"), 1)
        (hull,) = self.json_of("inspect", "out/hero.glb/shape.collider")["colliders"]
        self.assertEqual((hull["kind"], hull["vertices"]), ("hull", 20))
        self.assertRegex(self.sinew("inspect", "out/hero.glb").stdout, r"hull +20 ")

        self.sinew("compile", "hero.glb", "-o", "out", "--collider", "mesh")
        (mesh,) = self.json_of("inspect", "out/hero.glb")["colliders"]
        self.assertEqual([mesh], self.json_of("inspect", "hero.glb", "--collider", "mesh")["colliders"])
        primitives = self.json_of("pose", "hero.glb", "--vertices")["primitives"]
        self.assertAlmostEqual(mesh["upper"][1], max(y for part in primitives for _, y, _ in part["positions"]), 5)

        self.sinew("compile", "hero.glb", "-o", "out")
        self.assertNotIn("shape.collider", files_under(self.folder / "out/hero.glb"))

    def test_a_bad_source_stops_neither_the_others_nor_its_own_earlier_output(self):
        self.sinew("compile", "hero.glb", "-o", "out")
        before = files_under(self.folder / "out/hero.glb")
        (self.folder / "hero.glb").write_bytes(b"glTF")
        self.sinew("compile", "hero.glb", "hero.ani.glb", "-o", "out", status=1)
        self.assertTrue(files_under(self.folder / "out/hero.glb") == before)
        self.assertEqual(len(self.json_of("inspect", "out/hero.ani.glb")["clips"]), 9)

    def test_two_sources_of_one_name_are_refused(self):
        (self.folder / "other").mkdir()
        shutil.copy(self.folder / "hero.ani.glb", self.folder / "other/Hero.glb")
        self.assert_refused(["compile", "hero.glb", "other/Hero.glb", "-o", "out"], "would both be compiled to")
        self.assertFalse((self.folder / "out").exists())


class Inspect(MannequinCase):
    def test_reports_each_clips_size_and_error_within_the_bound(self):
        usual = self.json_of("inspect", "hero.ani.glb")["clips"]
        self.sinew("compile", "hero.ani.glb", "-o", "out", "--max-error", 2)
        loose = self.json_of("inspect", "out/hero.ani.glb")["clips"]
        self.assertEqual(loose, self.json_of("inspect", "hero.ani.glb", "--max-error", 2)["clips"])
        self.assertLess({"idle", "walk", "run"}, {clip["name"] for clip in usual})
        text = self.sinew("inspect", "hero.ani.glb").stdout
        for fine, coarse in zip(usual, loose, strict=True):
            self.assertTrue(0 < fine["error_mm"] <= 0.25 < coarse["error_mm"] <= 2)
            self.assertLess(coarse["bytes"], fine["bytes"])
            self.assertRegex(text, rf"{fine['bytes']} +{fine['error_mm']:.3f} +{fine['name']}\n")

    def test_takes_every_compiled_file_and_refuses_it_once_damaged(self):
        self.sinew("compile", "hero.glb", "hero.ani.glb", "-o", "out")
        source, compiled = self.json_of("inspect", "hero.glb"), self.json_of("inspect", "out/hero.glb")
        self.assertEqual(compiled | {"file": "hero.glb"}, source)
        keys = {".prefab": "nodes", ".skeleton": "joints", ".clip": "clips", ".binding": "bindings", ".mesh": "meshes"}
        for name, content in files_under(self.folder / "out").items():
            path = self.folder / "out" / name
            self.assertTrue(self.json_of("inspect", path)[keys[path.suffix]])
            self.assertGreater(len(self.sinew("inspect", path).stdout.splitlines()), 3)
            path.write_bytes(content[:-1] + bytes([content[-1] ^ 1]))
            self.assert_refused(["inspect", path], f"{path.name}: it is damaged")
            path.write_bytes(content)

    def test_json_is_valid_for_any_name(self):
        document, binary = read_glb(self.folder / "hero.ani.glb")
        odd = 'q"\\\n\0\x1b{}走é'
        document["nodes"][0]["name"] = document["animations"][0]["name"] = odd
        name = os.fsdecode(b"caf\xe9.glb")
        write_glb(self.folder / name, document, binary)
        report = self.json_of("inspect", name)
        self.assertEqual((report["file"], report["clips"][0]["name"]), ("caf\ufffd.glb", odd))
        self.assertEqual(self.json_of("pose", name)["nodes"][0]["name"], odd)


class Pose(MannequinCase):
    def test_is_the_same_from_sources_and_compiled_files(self):
        self.sinew("compile", "hero.glb", "hero.ani.glb", "-o", "out")
        when = ["--time", 0.3, "--vertices"]
        expected = self.json_of("pose", "hero.glb", *WALK, *when)
        self.assertNotEqual(expected, self.json_of("pose", "hero.glb", *when))
        index = [clip["name"] for clip in self.json_of("inspect", "hero.ani.glb")["clips"]].index("walk")
        for arguments in (["out/hero.glb", "--anim", "out/hero.ani.glb", "--clip", "walk"],
                          ["out/hero.glb/mesh.prefab", "--anim", "hero.ani.glb", "--clip-index", index],
                          ["hero.glb", "--anim", "out/hero.ani.glb/walk.clip"]):
            self.assertTrue(self.json_of("pose", *arguments, *when) == expected, arguments)

    def test_gives_the_files_own_indices_and_names_as_json_and_as_text(self):
        nodes = self.json_of("pose", "hero.glb")["nodes"]
        document, _ = read_glb(self.folder / "hero.glb")
        self.assertEqual([(node["index"], node["name"]) for node in nodes],
                         [(index, node["name"]) for index, node in enumerate(document["nodes"])])
        rows = [line.split() for line in self.sinew("pose", "hero.glb").stdout.splitlines()[1:]]
        for node, row in zip(nodes, rows, strict=True):
            self.assertLess(math.dist(node["world"][12:15], map(float, row[1:4])), 1e-4)

    def test_does_not_loop(self):
        def at(time):
            return self.json_of("pose", "hero.glb", *WALK, "--time", time)

        self.assertEqual(at(7.3), at(100.9))
        self.assertEqual(at(-0.3), at(0))
        self.assertNotEqual(at(0.3), at(0))

    def test_an_unknown_clip_is_answered_with_those_that_there_are(self):
        self.assert_refused(["pose", "hero.ani.glb", "--clip", "fly"], '^hero.ani.glb: there is no clip "fly".*walk')
        self.assert_refused(["pose", "hero.ani.glb", "--clip", "rn"], 'did you mean "run"')
        self.assert_refused(["pose", "hero.ani.glb", "--clip-index", 9], "no clip 9: it has 9 clips")
        self.assert_refused(["pose", "hero.glb", "--clip", "walk"], "^hero.glb: it has no clips.*--anim")

    def test_a_clip_that_does_not_fit_names_both_files_the_joints_and_the_way_out(self):
        document, binary = read_glb(self.folder / "hero.glb")
        for node in document["nodes"]:
            node["name"] = "fox_" + node["name"]
        write_glb(self.folder / "fox.glb", document, binary)
        self.assert_refused(["pose", "fox.glb", *WALK, "--json"],
                            r'^hero.ani.glb: clip "walk" does not fit the skeleton of fox.glb: \d+ of its \d+ joints '
                            r"are missing \(hips, .*\). Export both from one rig")


if __name__ == "__main__":
    unittest.main()
