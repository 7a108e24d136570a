"""Running the `sinew` command, which the environment names, in a scratch folder."""

import json
import os
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

SINEW = os.path.abspath(os.environ["SINEW"])


def read_glb(path):
    """The JSON of a .glb, parsed, and its binary chunk."""
    data = Path(path).read_bytes()
    (size,) = struct.unpack_from("<I", data, 12)
    return json.loads(data[20:20 + size]), data[28 + size:]


def write_glb(path, document, binary):
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I", len(text)) + b"JSON" + text + struct.pack("<I", len(binary)) + b"BIN\0" + binary
    Path(path).write_bytes(b"glTF" + struct.pack("<II", 2, 12 + len(chunks)) + chunks)


def files_under(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class CommandCase(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="sinew 测试 ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def sinew(self, *arguments, status=0, **options):
        options.setdefault("stdout", subprocess.PIPE)
        run = subprocess.run([SINEW, *map(str, arguments)], cwd=self.folder, stderr=subprocess.PIPE, encoding="utf-8",
                             errors="replace", timeout=300, check=False, **options)
        self.assertEqual(run.returncode, status, run.stderr)
        return run

    def json_of(self, *arguments):
        run = subprocess.run([SINEW, *map(str, arguments), "--json"], cwd=self.folder, capture_output=True, check=False)
        self.assertEqual(run.returncode, 0, run.stderr)
        return json.loads(run.stdout.decode("utf-8"), parse_constant=self.fail)

    def assert_refused(self, arguments, pattern, status=1):
        with self.subTest(arguments=arguments):
            run = self.sinew(*arguments, status=status)
            self.assertRegex(run.stderr, pattern)
            self.assertEqual(run.stdout, "")
