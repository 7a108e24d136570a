"""A user's own CMake project, in a scratch folder."""

import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def attempt(*command, **options):
    words = [str(word) for word in command]
    return subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False, **options)


def output_of(*command, **options):
    process = attempt(*command, **options)
    if process.returncode != 0:
        raise AssertionError(f"{command} failed:\n{process.stdout}")
    return process.stdout


class OutsideProject(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.build = self.folder / "build"

    def configure(self, body, *options):
        (self.folder / "CMakeLists.txt").write_text(f"cmake_minimum_required(VERSION 3.25)\nproject(game CXX)\n{body}")
        return attempt("cmake", "-S", self.folder, "-B", self.build, *options)

    def build_game(self, body, source, module, *options):
        """The program, after `body` has brought Sinew in."""
        configured = self.configure(f'{body}\nadd_executable(game "{source}")\n'
                                    f"target_link_libraries(game PRIVATE sinew::{module})\n", *options)
        self.assertEqual(configured.returncode, 0, configured.stdout)
        output_of("cmake", "--build", self.build, "--target", "game")
        return self.build / "game"

    def packages_found(self):
        entries = (self.build / "CMakeCache.txt").read_text().splitlines()
        return {entry.split("_DIR:PATH")[0] for entry in entries if "_DIR:PATH" in entry and "FETCH" not in entry}
