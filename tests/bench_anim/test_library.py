"""`sinew-bench library` on the project's mannequin."""

import os
import subprocess
import unittest

from command import report


def library(model, *options):
    command = [os.environ["SINEW_BENCH"], "library", model, *options]
    return subprocess.run(command, capture_output=True, text=True)


class LibraryTest(unittest.TestCase):
    def test_two_thousand_clips_play_under_a_tenth_of_their_size(self):
        figures = report(library("assets/mannequin.ani.glb"))
        self.assertEqual((figures["clips"], figures["refused"]), (2000, 0))
        self.assertEqual(figures["budget_bytes"], figures["library_bytes"] // 10)
        self.assertTrue(0 < figures["peak_bytes"] <= figures["budget_bytes"])
        self.assertGreater(figures["evictions"], 0)
        self.assertGreaterEqual(figures["longest_frame_ms"], figures["median_frame_ms"])

    def test_a_model_without_clips_is_refused(self):
        process = library("assets/mannequin.glb")
        self.assertEqual((process.returncode, process.stderr), (1, "sinew-bench: the model has no clips\n"))


if __name__ == "__main__":
    unittest.main()
