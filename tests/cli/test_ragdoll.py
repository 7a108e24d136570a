"""`sinew ragdoll`, and the other commands on what it writes."""

import json
import shutil
import unittest
from pathlib import Path

from command_case import CommandCase

ASSETS = Path(__file__).resolve().parents[2] / "assets"
MODEL = ASSETS / "mannequin.glb"


class Ragdoll(CommandCase):
    def test_what_is_written_compiles_and_fits(self):
        self.assertIn("16 parts", self.sinew("ragdoll", MODEL, "--mass", 80, "-o", "hero.ragdoll.json").stdout)
        written = json.loads((self.folder / "hero.ragdoll.json").read_text())
        self.assertEqual(written["mass"], 80)
        self.assertIn("a ragdoll", self.sinew("compile", "hero.ragdoll.json", "-o", "out").stdout)
        described = self.json_of("inspect", "hero.ragdoll.json")["ragdoll"]
        self.assertEqual([part["joint"] for part in described["parts"]], [part["joint"] for part in written["parts"]])
        for file in ("hero.ragdoll.json", "out/hero.ragdoll.json", "out/hero.ragdoll.json/parts.ragdoll"):
            self.assertEqual(self.json_of("inspect", file)["ragdoll"], described)
            self.assertRegex(self.sinew("inspect", file).stdout, r"0 +145 .* left_lower_leg")
            self.assertIn("16 parts fit", self.sinew("ragdoll", MODEL, "--check", file).stdout)

    def test_an_unknown_joint_is_answered_with_the_nearest(self):
        self.sinew("ragdoll", MODEL, "--anim", ASSETS / "mannequin.ani.glb", "-o", "hero.json")
        edited = self.folder / "hero.json"
        edited.write_text(edited.read_text().replace('"left_hand"', '"left_hnad"'))
        self.assert_refused(["ragdoll", MODEL, "--check", edited], r'no joint "left_hnad"; did you mean "left_hand"')

    def test_bad_input_and_usage_write_nothing(self):
        shutil.copy(MODEL, self.folder)
        self.assert_refused(["ragdoll", ASSETS / "mannequin.ani.glb", "-o", "a.json"], "no skinned mesh")
        self.assert_refused(["ragdoll", MODEL, "--role", "head=haed", "-o", "a.json"], 'did you mean "head"')
        self.assert_refused(["ragdoll", "mannequin.glb", "-o", "mannequin.glb"], "one of the inputs")
        self.assert_refused(["ragdoll", MODEL, "--mass", "nan", "-o", "a.json"], "kilograms", status=2)
        self.assert_refused(["ragdoll", MODEL], "--output", status=2)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["mannequin.glb"])


if __name__ == "__main__":
    unittest.main()
