"""`sinew-bench anim`, `crowd-scaling`, `skinning` and `loading` on the mannequin."""

import shutil
import tempfile
import unittest
from pathlib import Path

from command import anim, bench, report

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

    def test_memory_grows_with_the_crowd_and_a_layer_is_small(self):
        figures = report(bench("crowd-scaling", self.model, "--characters", 40))
        self.assertTrue(9 <= figures["tenfold_memory"] <= 11, figures)
        self.assertTrue(0 < figures["bytes_per_layer"] <= 128, figures)

    def test_skinning_agrees_with_ozz_where_that_is_built(self):
        figures = report(bench("skinning", self.model))
        self.assertGreater(figures["vertices"], 0)
        self.assertLess(figures.get("largest_difference", 0), 1e-5)
        self.assertIn("no skinned mesh", bench("skinning", ASSETS / "mannequin.ani.glb").stderr)

    def test_loading_counts_the_models_clips(self):
        clips = report(anim(self.model, "--characters", 1))["clips"]
        self.assertEqual(report(bench("loading", self.model))["clips"], clips)
        self.assertIn("no clips", bench("loading", ASSETS / "mannequin.glb").stderr)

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
