"""`sinew-bench anim` on the mannequin."""

import shutil
import tempfile
import unittest
from pathlib import Path

from command import anim, report

ASSETS = Path(__file__).resolve().parents[2] / "assets"


class Workloads(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        # Without `.ani` in its name, the file's mesh is imported too.
        self.model = shutil.copy(ASSETS / "mannequin.ani.glb", Path(folder.name, "whole.glb"))

    def state_hash(self, workload, *options):
        return report(anim(self.model, "--characters", 37, *options, workload=workload))["state_hash"]

    def test_each_gives_the_same_bits_on_any_threads_and_vectors(self):
        hashes = {}
        for workload in ("crowd", "blend", "seek", "single"):
            hashes[workload] = self.state_hash(workload)
            self.assertEqual(self.state_hash(workload, "--threads", 4, "--vector-target", "scalar"), hashes[workload])
        self.assertEqual(hashes["single"], hashes["crowd"])
        self.assertEqual(len(set(hashes.values())), 3)

    def test_ozz_plays_the_same_motion_or_is_said_to_be_absent(self):
        process = anim(self.model, "--characters", 5, "--threads", 2, workload="blend", engine="ozz")
        if process.returncode == 1:
            self.assertIn("ozz_ROOT", process.stderr)
        else:
            # Its optimiser allows each joint of a chain 1 mm; a wrong joint or key would be off by decimetres.
            self.assertLess(report(process)["max_error_mm"], 10)

    def test_bad_input_is_status_1(self):
        for model, words in (("absent.glb", "absent.glb"), ("mannequin.glb", "no clip"),
                             ("mannequin.ani.glb", "no skinned mesh")):
            process = anim(ASSETS / model)
            self.assertEqual((process.returncode, process.stdout), (1, ""))
            self.assertIn(words, process.stderr)

    def test_bad_usage_is_status_2(self):
        self.assertEqual(anim(self.model, workload="dance").returncode, 2)
        self.assertEqual(anim(self.model, "--characters", 0).returncode, 2)


if __name__ == "__main__":
    unittest.main()
