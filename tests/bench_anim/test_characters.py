"""`sinew-bench characters` on a small crowd of the project's mannequin."""

import os
import subprocess
import unittest

from command import report


def characters(*options):
    command = [os.environ["SINEW_BENCH"], "characters", "--characters", "30", "--frames", "16", *options]
    return subprocess.run(command, capture_output=True, text=True)


class CharactersTest(unittest.TestCase):
    def test_it_reports_each_stage_and_the_same_state_on_any_threads(self):
        one, two = (report(characters("--ragdolls", "7", "--threads", threads)) for threads in "12")
        self.assertEqual(one["state_hash"], two["state_hash"])
        self.assertEqual(one["bodies"] - 1, 7 * (report(characters("--ragdolls", "1"))["bodies"] - 1))
        self.assertEqual(one["sleeping_bodies"], 0)
        for stage in ("controllers", "ragdolls", "solve", "skin_matrices"):
            self.assertTrue(0 < one["stage_ms"][stage] < one["frame_ms"], stage)
        self.assertGreater(min(one["save_ms"], one["restore_ms"], one["snapshot_bytes"]), 0)

    def test_bad_input_is_refused_with_the_reason(self):
        for options, reason in ((["--ragdolls", "31"], "31 ragdolls"),
                                (["assets/mannequin.glb", "--ragdolls", "1"], "no clips")):
            process = characters(*options)
            self.assertEqual(process.returncode, 1)
            self.assertIn(reason, process.stderr)


if __name__ == "__main__":
    unittest.main()
