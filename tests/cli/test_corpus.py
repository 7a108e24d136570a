"""The command on other people's files, against reference poses from an independent implementation."""

import json
import math
import os
import random
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from command_case import SINEW, CommandCase, files_under, read_glb, write_glb

SHARED = Path(os.environ["SINEW_SHARED_DIR"]).resolve()
CORPUS = SHARED / "corpus"
CHARACTERS = CORPUS / "characters"


def shuffle_nodes(document):
    """Reorders the nodes, and each node's children, of a document that has no clips."""
    chance = random.Random(1)
    nodes = document["nodes"]
    places = chance.sample(range(len(nodes)), len(nodes))
    for key, owners in (("children", nodes), ("joints", document["skins"]), ("nodes", document["scenes"])):
        for owner in owners:
            if key in owner:
                owner[key] = [places[index] for index in owner[key]]
    for node in nodes:
        chance.shuffle(node.get("children", []))
    for skin in document["skins"]:
        skin.pop("skeleton", None)
    document["nodes"] = [nodes[places.index(place)] for place in range(len(nodes))]


def reverse_skin_joints(document, binary):
    """Reverses the only skin's joints, and with them its inverse binds and the indices in the vertices."""
    (skin,) = document["skins"]
    count = len(skin["joints"])
    skin["joints"].reverse()

    def span_of(index, element_size):
        accessor = document["accessors"][index]
        start = document["bufferViews"][accessor["bufferView"]].get("byteOffset", 0) + accessor.get("byteOffset", 0)
        return slice(start, start + accessor["count"] * element_size)

    data = bytearray(binary)
    span = span_of(skin["inverseBindMatrices"], 64)
    data[span] = b"".join(binary[span][64 * i:64 * i + 64] for i in reversed(range(count)))
    for mesh in document["meshes"]:
        for attributes in (primitive["attributes"] for primitive in mesh["primitives"]):
            if "JOINTS_0" in attributes:
                span = span_of(attributes["JOINTS_0"], 4)
                data[span] = bytes(count - 1 - joint for joint in binary[span])
    return bytes(data)


class Corpus(CommandCase):
    def check_poses(self, sinew, *paths):
        run = subprocess.run([sys.executable, "-B", CORPUS / "check_pose.py", "--sinew", sinew, *paths],
                             capture_output=True, text=True, check=False)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
        return run.stdout

    def test_every_reference_pose_is_met(self):
        folders = [CHARACTERS, CORPUS / "conformance"]
        references = [json.loads(path.read_bytes()) for folder in folders for path in folder.rglob("*.ref.json")]
        samples = sum(len(reference["samples"]) for reference in references)
        self.assertGreaterEqual(samples, 313)
        self.assertEqual(self.check_poses(SINEW, *folders), f"{samples} passed, 0 failed\n")

    def test_compiled_folders_meet_them_too(self):
        sources = [CHARACTERS / "Fox.glb", *(CORPUS / "conformance/compressed").glob("*.glb"),
                   CORPUS / "conformance/samples/AnimatedMorphCube.gltf"]
        self.sinew("compile", *sources, "-o", "out")
        for source in sources:
            shutil.copy(source.with_suffix(".ref.json"), self.folder / "out")
        self.check_poses(SINEW, self.folder / "out")
        texture = self.json_of("inspect", next(self.folder.glob("out/Fox.glb/*.texture")))["textures"]
        self.assertEqual(texture, self.json_of("inspect", sources[0])["textures"])

    def test_knights_clips_alone_drive_a_mage_with_reordered_joints(self):
        shutil.copy(CHARACTERS / "Knight.glb", self.folder / "knight.ani.glb")
        knight, _ = read_glb(CHARACTERS / "Knight.glb")
        mage, binary = read_glb(CHARACTERS / "Mage.glb")
        del mage["animations"]
        shuffle_nodes(mage)
        write_glb(self.folder / "mage.glb", mage, reverse_skin_joints(mage, binary))
        self.sinew("compile", "knight.ani.glb", "mage.glb", "-o", "out")

        kinds = [Path(name).suffix for name in files_under(self.folder / "out/knight.ani.glb")]
        self.assertCountEqual(kinds, [".prefab", ".skeleton"] + [".clip"] * len(knight["animations"]))
        report = self.json_of("inspect", "out/knight.ani.glb")
        self.assertFalse(any(report[key] for key in ("meshes", "textures", "materials", "bindings", "parts")))
        self.assertLessEqual(max(clip["error_mm"] for clip in report["clips"]), 0.25)
        self.assertEqual(self.json_of("inspect", "out/mage.glb")["clips"], [])

        reference = json.loads((CHARACTERS / "Knight.ref.json").read_bytes())
        tolerance = 1e-3 * reference["size"]
        for sample in reference["samples"]:
            when = ["--clip", sample["clipName"], "--time", sample["time"], "--vertices"]
            pose = self.json_of("pose", "out/mage.glb", "--anim", "out/knight.ani.glb", *when)
            worlds = {node["name"]: node["world"] for node in pose["nodes"]}
            for index, expected in zip(reference["nodes"], sample["world"], strict=True):
                world = worlds[knight["nodes"][index]["name"]]
                self.assertLess(math.dist(world[12:], expected[12:]), tolerance)
                self.assertLess(max(math.dist(world[at:at + 3], expected[at:at + 3]) for at in (0, 4, 8)), 1e-2)

        # The reordering moved no vertex either: the untouched Mage, under the last of those clips, is the same.
        untouched = self.json_of("pose", CHARACTERS / "Mage.glb", "--anim", "out/knight.ani.glb", *when)
        expected = self.positions_by_name(untouched)
        for name, positions in self.positions_by_name(pose).items():
            self.assertLess(max(map(math.dist, positions, expected.pop(name))), 1e-5, name)
        self.assertEqual(expected, {})

    @staticmethod
    def positions_by_name(pose):
        names = {node["index"]: node["name"] for node in pose["nodes"]}
        return {(names[part["node"]], part["primitive"]): part["positions"] for part in pose["primitives"]}


if __name__ == "__main__":
    if not SHARED.exists():
        print(f"Skipped: {SHARED} is absent")
        sys.exit(77)
    unittest.main()
