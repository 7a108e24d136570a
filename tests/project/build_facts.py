"""What CMake says about the build under test, and a scratch folder for each test."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FACTS = dict(line.split("\t") for line in Path(os.environ["SINEW_BUILD_FACTS"]).read_text().splitlines())


def by_module(kind):
    return {key.split()[1]: value for key, value in FACTS.items() if key.startswith(kind + " ")}


def run(*command, **options):
    """The finished process, with its stderr in its stdout."""
    words = [str(word) for word in command]
    return subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)


class ScratchTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.scratch = Path(folder.name).resolve()

    def write(self, name, text):
        path = self.scratch / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def assert_succeeds(self, process):
        self.assertEqual(process.returncode, 0, process.stdout)
        return process.stdout

    def assert_fails(self, process, words):
        self.assertNotEqual(process.returncode, 0, process.stdout)
        self.assertIn(words, process.stdout)
