"""Files that earlier releases wrote or read, in tests/formats, still open to the same values.

Never replace those files. When a format changes, raise its version, keep reading the old one, and add a folder. Run
this with SINEW_RECORD=version_N to compile that folder's sources and to write its readings.
"""

import json
import os
import shutil
import unittest
from pathlib import Path

from command_case import CommandCase

FORMATS = Path(__file__).resolve().parents[1] / "formats"
# These tell of the compiler, and not of the asset.
INCIDENTAL = {"file", "bytes", "error_mm", "warnings"}
TOLERANCE = 1e-3


def essence(value):
    if isinstance(value, dict):
        return {key: essence(item) for key, item in value.items() if key not in INCIDENTAL and item != []}
    if isinstance(value, list):
        return [essence(item) for item in value]
    return round(value, 5) if isinstance(value, float) else value


class StoredFormats(CommandCase):
    def read(self, file):
        contents = self.json_of("inspect", file)
        poses = [self.json_of("pose", file, "--clip-index", clip, "--time", time, "--vertices")
                 for clip in range(len(contents["clips"])) for time in (0.3, 0.8)]
        return essence({"contents": contents, "poses": poses})

    def assert_has(self, found, stored, path):
        """A later release may report more."""
        if isinstance(stored, dict):
            for key, item in stored.items():
                self.assert_has(found[key], item, f"{path}.{key}")
        elif isinstance(stored, list):
            self.assertEqual(len(found), len(stored), path)
            for index, item in enumerate(stored):
                self.assert_has(found[index], item, f"{path}[{index}]")
        elif isinstance(stored, float):
            self.assertAlmostEqual(found, stored, delta=TOLERANCE, msg=path)
        else:
            self.assertEqual(found, stored, path)

    def record(self, folder):
        shutil.rmtree(folder / "compiled", ignore_errors=True)
        for source in (folder / "sources").iterdir():
            collider = ["--collider", "hull"] if source.suffix == ".glb" else []
            self.sinew("compile", source, "-o", folder / "compiled", *collider)
        lines = [f'"{file.name}": {json.dumps(self.read(file))}' for file in sorted(folder.glob("compiled/*"))]
        (folder / "readings.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")

    def test_each_opens_to_the_stored_values(self):
        if "SINEW_RECORD" in os.environ:
            self.record(FORMATS / os.environ["SINEW_RECORD"])
        for folder in sorted(FORMATS.glob("version_*")):
            for name, stored in json.loads((folder / "readings.json").read_text()).items():
                with self.subTest(folder=folder.name, file=name):
                    self.assert_has(self.read(folder / "compiled" / name), stored, "compiled")
                    stored["contents"].pop("colliders", None)
                    self.assert_has(self.read(folder / "sources" / name), stored, "source")

    def test_a_compiled_file_of_a_newer_version_is_refused_by_name(self):
        shutil.copytree(FORMATS / "version_1/compiled", self.folder / "compiled")
        files = list(self.folder.glob("compiled/*/*"))
        self.assertEqual(len({file.suffix for file in files}), 9)
        for file in files:
            good = file.read_bytes()
            file.write_bytes(good[:8] + bytes([99]) + good[9:])
            self.assert_refused(["inspect", file.parent], f"{file.name}: .*format version 99")
            file.write_bytes(good)

    def test_a_description_of_a_newer_version_is_refused_by_name(self):
        for name in ("reach.anim", "arm.states.json", "arm.ragdoll.json"):
            text = (FORMATS / "version_1/sources" / name).read_text()
            (self.folder / name).write_text(text.replace('"version": 1,', '"version": 99, "novelty": true,'))
            self.assert_refused(["inspect", name], f"{name}: .*version 99")


if __name__ == "__main__":
    unittest.main()
