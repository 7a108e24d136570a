"""Files past each limit, or that claim more than they hold, are refused with the cause in 1 GiB of memory."""

import json
import math
import os
import resource
import struct
import time
import unittest
from pathlib import Path

from command_case import CommandCase, read_glb, write_glb

SOURCES = Path(__file__).resolve().parents[1] / "formats/version_1/sources"
GIB = 1 << 30


def cap_memory():
    if not os.environ.get("SINEW_SANITIZERS"):  # They reserve terabytes.
        resource.setrlimit(resource.RLIMIT_AS, (GIB, GIB))


class Limits(CommandCase):
    slowest = 0

    @classmethod
    def tearDownClass(cls):
        print(f"\nThe slowest refusal took {cls.slowest:.2f} s.")

    def assert_refuses(self, name, pattern):
        with self.subTest(name=name, pattern=pattern):
            start = time.monotonic()
            self.assertRegex(self.sinew("inspect", name, status=1, preexec_fn=cap_memory).stderr, pattern)
            Limits.slowest = max(Limits.slowest, time.monotonic() - start)

    def refuses_text(self, name, text, pattern):
        (self.folder / name).write_text(text)
        self.assert_refuses(name, pattern)

    def refuses_arm(self, change, pattern):
        document, binary = read_glb(SOURCES / "arm.glb")
        binary = bytearray(binary)
        change(document, binary)
        write_glb(self.folder / "arm.glb", document, bytes(binary))
        self.assert_refuses("arm.glb", pattern)

    def test_a_file_over_a_gibibyte(self):
        for source in SOURCES.iterdir():
            (self.folder / source.name).write_bytes(source.read_bytes())
            os.truncate(self.folder / source.name, GIB + 1)
            self.assert_refuses(source.name, "1 GiB")

    def test_json_nested_too_deep(self):
        for name in ("a.gltf", "a.anim", "a.states.json", "a.ragdoll.json"):
            self.refuses_text(name, '{"version": 1, "extras": ' + "[" * 1_000_000 + "]" * 1_000_000 + "}", "256")

    def test_too_many_joints_or_too_deep_a_hierarchy(self):
        for count, parent_of, limit in ((16_385, lambda _: 0, "16,?384"), (4_097, lambda joint: joint - 1, "4,?096")):
            def grow(document, _):
                nodes = [{"name": f"j{joint}"} for joint in range(count)]
                for joint in range(1, count):
                    nodes[parent_of(joint)].setdefault("children", []).append(joint)
                document.update(nodes=[*nodes, {"mesh": 0, "skin": 0}], skins=[{"joints": list(range(count))}],
                                scenes=[{"nodes": [0, count]}], animations=[])
            self.refuses_arm(grow, limit)
            joints = [{"name": "j0"}, *({"name": f"j{j}", "parent": f"j{parent_of(j)}"} for j in range(1, count))]
            self.refuses_text("a.anim", json.dumps({"version": 1, "skeleton": {"joints": joints}}), limit)
        joint = "JOINT j { OFFSET 0 1 0 CHANNELS 0\n"
        self.refuses_text("a.bvh", "HIERARCHY ROOT r { OFFSET 0 0 0 CHANNELS 0\n" + joint * 100_000, "4,?096")
        self.refuses_text("a.bvh", "HIERARCHY ROOT r { OFFSET 0 0 0 CHANNELS 0\n" + (joint + "}") * 100_000, "16,?384")

    def test_a_clip_over_an_hour(self):
        self.refuses_arm(self.key_setter("input", 2, 3601), "hour|3,?600")
        self.refuses_text("a.bvh", (SOURCES / "wave.bvh").read_text().replace("Time: 0.5", "Time: 1801"), "hour|3,?600")
        self.refuses_text("a.anim", (SOURCES / "reach.anim").read_text().replace('"repeat": 2', '"repeat": 2000000000'),
                          "hour|3,?600|repeat")

    def test_counts_far_beyond_the_file(self):
        for accessor in range(len(read_glb(SOURCES / "arm.glb")[0]["accessors"])):
            self.refuses_arm(lambda document, _: document["accessors"][accessor].update(count=10**9), "accessor")
        self.refuses_arm(lambda document, _: document["buffers"][0].update(byteLength=GIB - 1), "buffer")

        def zeros(document, _):
            del document["accessors"][0]["bufferView"]
            document["accessors"][0]["count"] = GIB // 12 + 1
        self.refuses_arm(zeros, "1 GiB")
        text = (SOURCES / "wave.bvh").read_text().replace("3\nFrame Time: 0.5", "2000000000\nFrame Time: 1e-6")
        self.refuses_text("a.bvh", text, "frames")

    def test_a_cycle_of_nodes(self):
        self.refuses_arm(lambda document, _: document["nodes"][2].update(children=[0]), "cycle|own ancestor")

    def test_keys_that_are_no_numbers(self):
        for part in ("input", "output"):
            self.refuses_arm(self.key_setter(part, 1, math.nan), "NaN|finite")
        self.refuses_text("a.bvh", (SOURCES / "wave.bvh").read_text().replace("2.5", "nan"), "line 25")

    @staticmethod
    def key_setter(part, index, value):
        def change(document, binary):
            accessor = document["accessors"][document["animations"][0]["samplers"][0][part]]
            start = document["bufferViews"][accessor["bufferView"]]["byteOffset"]
            struct.pack_into("<f", binary, start + 4 * index, value)
        return change


if __name__ == "__main__":
    unittest.main()
