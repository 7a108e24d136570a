"""`sinew-bench physics` as a command. Arguments: the program, then the engines that were built into it."""

import json
import math
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM, *ENGINES = sys.argv[1:]
PEERS = [engine for engine in ENGINES if engine != "sinew"]
HULL = {"type": "hull", "points": [[x, y, z] for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (-0.5, 0.5)],
        "volume": 1}
MESH = {"type": "mesh", "vertices": [[-50, 1, -50], [0, 1, 50], [50, 1, -50]], "triangles": [[0, 1, 2]]}
FLOOR, RESTING, FALLING, PIVOT, BOB = range(5)


def body(shape, position, **changes):
    return {"shape": shape, "dynamic": True, "position": position, "rotation": [0, 0, 0, 1], "velocity": [0, 0, 0],
            "angular_velocity": [0, 0, 0], "density": 1000, "friction": 0.6, "restitution": 0, "linear_damping": 0,
            "angular_damping": 0, "continuous": False, "group": 0, **changes}


def small_scene():
    """A cube lands on a floor, a sphere falls through it because they share a group, and a pendulum swings."""
    return {
        "name": "small", "gravity": [0, -10, 0], "dt": 1 / 60, "steps": 60, "sleep": False, "samples": [30, 60],
        "shapes": [{"type": "box", "half": [10, 1, 10], "volume": 800},
                   {"type": "box", "half": [0.5, 0.5, 0.5], "volume": 1},
                   {"type": "sphere", "radius": 0.25, "volume": math.pi / 48}],
        "bodies": [body(0, [0, -1, 0], dynamic=False, group=1), body(1, [0, 0.6, 0]), body(2, [3, 1, 0], group=1),
                   body(2, [-4, 5, 0], dynamic=False), body(2, [-3, 5, 0])],
        "joints": [{"type": "ball", "a": PIVOT, "b": BOB, "anchor": [-4, 5, 0]}],
        "rays": [],
    }


def changed(*path, to):
    scene = holder = small_scene()
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = to
    return scene


def with_limited_joint(kind, **limits):
    joint = {**small_scene()["joints"][0], "type": kind, "axis": [0, 0, 1], "normal": [1, 0, 0], "min": -0.4,
             "max": 0.1, "cone": 0.2, **limits}
    return changed("joints", 0, to=joint)


class PhysicsCommandTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.scene, self.result = self.folder / "scene.json", self.folder / "result.json"

    def bench(self, *arguments):
        return subprocess.run([PROGRAM, *arguments], capture_output=True, text=True)

    def simulate(self, scene, engine="sinew", *options):
        self.scene.write_text(json.dumps(scene))
        run = self.bench("physics", self.scene, self.result, "--engine", engine, *options)
        self.assertEqual(run.returncode, 0, run.stderr)
        return json.loads(self.result.read_text())

    def assert_refused(self, scene, words, engine="sinew"):
        self.scene.write_text(scene if isinstance(scene, str) else json.dumps(scene))
        self.result.write_text("earlier")
        run = self.bench("physics", self.scene, self.result, "--engine", engine)
        self.assertEqual(run.returncode, 1, run.stderr)
        self.assertIn(words, run.stderr)
        self.assertEqual(self.result.read_text(), "earlier")

    def test_every_engine_simulates_the_scene(self):
        for engine in ENGINES:
            with self.subTest(engine):
                result = self.simulate(small_scene(), engine)
                self.assertEqual((result["engine"], result["threads"], len(result["step_ms"])), (engine, 1, 60))
                self.assertEqual([sample["step"] for sample in result["samples"]], [30, 60])
                middle, end = (sample["bodies"] for sample in result["samples"])
                self.assertEqual([len(state) for state in end], [13] * 5)
                self.assertAlmostEqual(end[RESTING][1], 0.5, delta=0.03)
                self.assertAlmostEqual(end[FALLING][1], -4, delta=0.1)
                self.assertAlmostEqual(end[FALLING][8], -10, delta=0.01)
                self.assertAlmostEqual(math.dist(middle[BOB][:3], middle[PIVOT][:3]), 1, delta=0.03)
                self.assertLess(middle[BOB][1], 4.2)

    def test_every_engine_takes_an_empty_scene(self):
        for engine in ENGINES:
            result = self.simulate({**small_scene(), "bodies": [], "joints": []}, engine)
            self.assertEqual(result["samples"][0]["bodies"], [])

    def test_threads_and_vector_target_change_no_bit(self):
        plain = self.simulate(small_scene())
        other = self.simulate(small_scene(), "sinew", "--threads", "3", "--vector-target", "scalar")
        self.assertEqual((other["threads"], other["vector_target"]), (3, "scalar"))
        self.assertEqual((other["state_hash"], other["samples"]), (plain["state_hash"], plain["samples"]))
        self.assertNotEqual(self.simulate(changed("gravity", 1, to=-9))["state_hash"], plain["state_hash"])
        self.assertLessEqual(sum(plain["stage_ms"].values()), sum(plain["step_ms"]) / 60)
        self.assertTrue(0 < plain["serial_ms"] <= sum(plain["step_ms"]) / 60)

    def test_every_engine_has_hulls_meshes_and_rays(self):
        scene = changed("rays", to=[[0, 5, 0, 0, -8, 0], [6, 2, 0, 0, -8, 0], [6, 2, 0, 0, 8, 0]])
        scene["shapes"][:2] = MESH, HULL
        for engine in ("sinew", *PEERS):
            with self.subTest(engine):
                for hit, expected in zip(self.simulate(scene, engine, "--threads", "2")["hits"], [0.5, 0.25, -1],
                                         strict=True):
                    self.assertAlmostEqual(hit, expected, delta=0.01)

    def test_joints_limit_the_right_handed_turn(self):
        for engine in ENGINES:
            for kind in ("hinge", "cone_twist"):
                with self.subTest(engine=engine, kind=kind):
                    _, _, z, w = self.simulate(with_limited_joint(kind), engine)["samples"][-1]["bodies"][BOB][3:7]
                    self.assertAlmostEqual(2 * math.atan(z / w), -0.4, delta=0.05)

    @unittest.skipIf(len(PEERS) == 2, "every peer was built")
    def test_an_engine_that_was_not_built_is_named(self):
        for engine in {"jolt", "bullet"} - set(PEERS):
            self.assert_refused(small_scene(), f'"{engine}" is not in this build', engine)

    def test_a_bad_scene_is_refused_with_the_cause(self):
        for words, scene in {
            "not valid JSON": json.dumps(small_scene())[:200],
            "overflow": '{"dt": 1e999}',
            "the scene must be an object": "[" * 100_000 + "]" * 100_000,
            'the scene has no "name"': {},
            "dt must be a number": changed("dt", to="short"),
            "steps must be a whole number": changed("steps", to=2**32 + 60),
            "samples[1] must be later": changed("samples", to=[30, 30]),
            "samples[0] must be a whole number from 1 to 60": changed("samples", to=[61]),
            'shapes[1] has the unknown type "torus"': changed("shapes", 1, "type", to="torus"),
            "shapes[2].radius must be": changed("shapes", 2, "radius", to=-1),
            "shapes[0].triangles[0][2] must be": changed("shapes", 0, to={**MESH, "triangles": [[0, 1, 3]]}),
            "bodies[1] is dynamic, but a mesh": changed("shapes", 1, to=MESH),
            "bodies[1].shape must be": changed("bodies", 1, "shape", to=3),
            "bodies[1].position must have 3 numbers": changed("bodies", 1, "position", to=[0, 0]),
            "bodies[1].rotation must have length 1": changed("bodies", 1, "rotation", to=[0, 0, 0, 0]),
            "joints[0] joins a body to itself": changed("joints", 0, "b", to=PIVOT),
            "joints[0].max must be": with_limited_joint("hinge", max=4),
            "a sphere's radius": changed("shapes", 2, "radius", to=1e8),
        }.items():
            with self.subTest(words):
                self.assert_refused(scene, words)

    def test_a_bad_path_is_named(self):
        self.scene.write_text(json.dumps(small_scene()))
        absent = self.folder / "absent" / "file.json"
        for scene, result, named in ((absent, self.result, absent), (self.folder, self.result, self.folder),
                                     (self.scene, absent, absent), (self.scene, self.folder, self.folder)):
            run = self.bench("physics", scene, result, "--engine", "sinew")
            self.assertEqual(run.returncode, 1)
            self.assertIn(f"{named}: ", run.stderr)
        self.assertEqual(list(self.folder.iterdir()), [self.scene])

    def test_bad_usage_exits_with_2(self):
        files = ["physics", self.scene, self.result]
        for arguments in ([], ["juggle"], ["physics"], files, [*files, "--engine", "other"],
                          [*files, "--engine", "sinew", "--threads", "0"],
                          [*files, "--engine", "sinew", "--vector-target", "mmx"]):
            self.assertEqual(self.bench(*arguments).returncode, 2, arguments)
        self.assertEqual(self.bench("physics", "--help").returncode, 0)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
