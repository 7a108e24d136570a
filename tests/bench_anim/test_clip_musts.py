"""The benchmark's models compress as small and as exactly as its check.py demands. Nothing here is timed."""

import os
import runpy
import sys
import unittest
from pathlib import Path

from command import anim, report

SHARED = Path(os.environ["SINEW_SHARED_DIR"])


class ClipMusts(unittest.TestCase):
    def test_size_and_error(self):
        check = runpy.run_path(str(SHARED / "bench/check.py"))
        self.assertTrue(check["CLIP_BYTES"])
        for model, (most_bytes, _) in check["CLIP_BYTES"].items():
            with self.subTest(model):
                figures = report(anim(SHARED / "corpus/characters" / model, "--characters", 1))
                self.assertLessEqual(figures["bytes_per_clip"], most_bytes, figures)
                self.assertLessEqual(figures["max_error_mm"], check["CLIP_ERROR_MM"][0], figures)


if __name__ == "__main__":
    if not SHARED.exists():
        print(f"Skipped: {SHARED} is absent.")
        sys.exit(77)
    unittest.main()
