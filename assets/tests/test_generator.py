"""The generator as a command."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from model import ASSETS


class GeneratorTest(unittest.TestCase):
    def setUp(self) -> None:
        self.output = Path(self.enterContext(tempfile.TemporaryDirectory())) / "output"

    def generate(self) -> subprocess.CompletedProcess[str]:
        return subprocess.run([sys.executable, "-B", ASSETS / "generator", "-o", self.output],
                              capture_output=True, text=True)

    def test_committed_files_are_its_output(self) -> None:
        result = self.generate()
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertCountEqual([path.name for path in self.output.iterdir()],
                              ["mannequin.glb", "mannequin.ani.glb", "bow.ani.glb", "throw.ani.glb"])
        for path in self.output.iterdir():
            self.assertTrue(path.read_bytes() == (ASSETS / path.name).read_bytes(),
                            f"{path.name} is out of date: run python3 assets/generator -o assets")

    def test_names_a_folder_that_it_cannot_write_to(self) -> None:
        self.output.write_text("a file in the way")
        result = self.generate()
        self.assertEqual(result.returncode, 1)
        self.assertIn(f"{self.output}: cannot write", result.stderr)
