"""The commands on the description of a state machine."""

import unittest
from pathlib import Path

from command_case import CommandCase

SOURCE = Path(__file__).resolve().parents[2] / "examples" / "mannequin.states.json"


class StateGraphs(CommandCase):
    def test_a_compiled_graph_is_inspected_like_its_source(self):
        self.assertIn("a state graph", self.sinew("compile", SOURCE, "-o", "out").stdout)
        described = self.json_of("inspect", SOURCE)["state_graph"]
        self.assertEqual(described["states"][1], {"name": "move", "clips": ["walk", "run"]})
        self.assertEqual(described["transitions"][0], {"from": None, "to": "dash"})
        for compiled in ("out/mannequin.states.json", "out/mannequin.states.json/states.graph"):
            self.assertEqual(self.json_of("inspect", compiled)["state_graph"], described)
        self.assertIn("move: walk, run", self.sinew("inspect", SOURCE).stdout)

    def test_a_fault_is_named_by_its_line(self):
        (self.folder / "bad.states.json").write_text(SOURCE.read_text().replace('"to": "stand"', '"to": "stnad"'))
        self.assert_refused(["compile", "bad.states.json", "-o", "out"],
                            r'bad.states.json: line 14, transitions\[3\].to: .*did you mean "stand"')


if __name__ == "__main__":
    unittest.main()
