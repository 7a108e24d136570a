"""The manual quotes only code that is compiled and run, and links only to what exists."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "examples/README.md"])


def without_indentation(text):
    return "\n".join(line.strip() for line in text.splitlines() if line.strip())


class DocsTest(unittest.TestCase):
    def test_each_block_of_code_stands_in_the_file_that_it_names(self):
        block = re.compile(r"(?:<!-- from (\S+) -->\n)?```(?:cpp|lua)\n(.*?)```", re.DOTALL)
        blocks = [(page, *match.groups()) for page in PAGES for match in block.finditer(page.read_text("utf-8"))]
        self.assertTrue(blocks)
        for page, source, code in blocks:
            with self.subTest(page=page.name, code=code[:40]):
                self.assertIsNotNone(source, "put <!-- from PATH --> on the line before the block")
                self.assertIn(without_indentation(code), without_indentation((ROOT / source).read_text("utf-8")))

    def test_links_lead_to_files(self):
        links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([^):#]+)[)#]", page.read_text("utf-8"))]
        self.assertTrue(links)
        self.assertEqual([(page.name, link) for page, link in links if not (page.parent / link).exists()], [])

    def test_links_lead_to_headings(self):
        def anchors_of(page):
            headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
            return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

        link = re.compile(r"\]\(([^):#]*)#([^)]+)\)")
        links = [(page.parent / (file or page.name), anchor)
                 for page in PAGES for file, anchor in link.findall(page.read_text("utf-8"))]
        self.assertTrue(links)
        self.assertEqual([(page.name, anchor) for page, anchor in links if anchor not in anchors_of(page)], [])

    def test_the_index_of_examples_is_complete(self):
        index = (ROOT / "examples/README.md").read_text("utf-8")
        programs = [path.name for path in (ROOT / "examples").iterdir() if path.suffix in (".cpp", ".lua")]
        self.assertTrue(programs)
        self.assertEqual([name for name in programs if f"]({name})" not in index], [])


if __name__ == "__main__":
    unittest.main()
