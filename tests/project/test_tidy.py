"""scripts/tidy.py joins sources and remembers passes. Neither may hide a fault."""

import json
import shutil
import sys
import unittest

from build_facts import FACTS, ROOT, ScratchTest, run

CLEAN = "inline int* {}() {{ return nullptr; }}\n"
FAULTY = "inline int* {}() {{ return 0; }}\n"
CLASH = "namespace {\nint local = 0;\n}\n"
# Each file's own text. The two sources of `part` cannot be compiled as one, and the test is in a unity source.
FILES = {
    "src/part/first.cpp": CLASH + '#include "inner.hpp"\n',
    "src/part/second.cpp": CLASH,
    "src/part/inner.hpp": "",
    "tests/part/part_test.cpp": "",
}


class Tidy(ScratchTest):
    def setUp(self):
        super().setUp()
        for index, (name, text) in enumerate(FILES.items()):
            self.write(name, text + CLEAN.format(f"function{index}"))
        unity = self.write("build/unity_0_cxx.cxx", f'#include "{self.scratch}/tests/part/part_test.cpp"\n')
        sources = {self.scratch / "src/part/first.cpp": "part", self.scratch / "src/part/second.cpp": "part",
                   unity: "part_tests"}
        self.write("build/compile_commands.json", json.dumps(
            [{"command": f"{FACTS['compiler']} -std=c++20 -o CMakeFiles/{target}.dir/object.o -c {source}"}
             for source, target in sources.items()]))

    def tidy(self, *more_files):
        return run(sys.executable, "-B", ROOT / "scripts/tidy.py", "build", *FILES, *more_files, cwd=self.scratch)

    def test_checks_clean_code_once(self):
        self.assertIn("part_tests:", self.assert_succeeds(self.tidy()))
        self.assertEqual(self.assert_succeeds(self.tidy()), "")

    def test_finds_a_fault_planted_after_a_pass(self):
        for name in FILES:
            with self.subTest(name):
                self.assert_succeeds(self.tidy())
                clean = (self.scratch / name).read_text()
                self.write(name, clean + FAULTY.format("planted"))
                self.assert_fails(self.tidy(), f"{name}:")
                self.assert_fails(self.tidy(), "modernize-use-nullptr")
                self.write(name, clean)

    def test_fails_on_code_that_does_not_compile(self):
        self.write("src/part/second.cpp", '#include "absent.hpp"\n')
        self.assert_fails(self.tidy(), "absent.hpp")

    def test_names_a_file_that_it_could_not_check(self):
        self.assertIn("src/stray.cpp", self.tidy(self.write("src/stray.cpp", "")).stdout)


if __name__ == "__main__":
    if not shutil.which("clang-tidy-22"):
        print("Skipped: clang-tidy is not installed; ./run lint installs it.")
        sys.exit(77)
    unittest.main()
