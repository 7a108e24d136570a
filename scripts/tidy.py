"""Runs clang-tidy on all of the project's C++, cheaply.

Nearly all of clang-tidy's time goes to the standard library's and GoogleTest's headers, over again for each source.
So the sources of a target are included into one translation unit, kernels are read for one vector target, and a unit
that has passed is not checked again until something that it reads has changed.
"""

import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONFIG = ROOT / ".clang-tidy"
# Warnings are the build's job, and sources that share a unit would set off false ones, such as shadowing.
EXTRA_FLAGS = ("-w", "-ferror-limit=0", "-UHWY_COMPILE_ALL_ATTAINABLE", "-DHWY_COMPILE_ONLY_STATIC")
PARSE_ONLY = "--checks=-*,modernize-use-nullptr,-clang-diagnostic-*"


def run(*command: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([str(word) for word in command], capture_output=True, text=True, errors="replace")


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


@functools.cache
def content_digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


@dataclass(frozen=True)
class Unit:
    """Files that are compiled alike, to be read as one."""

    name: str
    compiler: str
    flags: tuple[str, ...]
    files: tuple[Path, ...]
    scratch: Path

    def only(self, files: list[Path]) -> "Unit":
        return Unit(self.name, self.compiler, self.flags, tuple(files), self.scratch)

    def write(self) -> Path:
        path = self.scratch / f"{self.name}-{digest(self.files, self.flags)}.cpp"
        path.write_text("".join(f'#include "{file}"\n' for file in self.files))
        return path

    def tidy(self, *options: str) -> subprocess.CompletedProcess[str]:
        source = self.write()
        result = run("clang-tidy", "--quiet", f"--config-file={CONFIG}", *options, source, "--", *self.flags,
                     *EXTRA_FLAGS)
        source.unlink()
        return result

    def inputs(self) -> set[Path]:
        """Every file that it reads; none if the preprocessor fails."""
        source = self.write()
        flags = [flag for flag in (*self.flags, *EXTRA_FLAGS) if not flag.startswith("-ferror-limit")]
        rule = run(self.compiler, *flags, "-M", source)
        source.unlink()
        words = re.findall(r"(?:\\ |[^\s\\])+", rule.stdout)[1:] if rule.returncode == 0 else []
        return {Path(word.replace("\\ ", " ")).resolve() for word in words} - {source}

    def without_clashes(self) -> list["Unit"]:
        """Two sources may use one file-local name. Moves those that fail to compile together to further units."""
        if len(self.files) == 1:
            return [self]
        errors = [line for line in self.tidy(PARSE_ONLY).stdout.splitlines() if "[clang-diagnostic-error]" in line]
        if not errors:
            return [self]
        moved = [file for file in self.files[1:] if any(line.startswith(f"{file}:") for line in errors)]
        moved = moved or list(self.files[len(self.files) // 2:])
        kept = [file for file in self.files if file not in moved]
        return self.only(kept).without_clashes() + self.only(moved).without_clashes()


def read_units(build: Path, scratch: Path) -> list[Unit]:
    groups: dict[tuple[str, str, tuple[str, ...]], list[Path]] = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        compiler, *flags, _, output, _, source = shlex.split(entry["command"])  # ... -o OUTPUT -c SOURCE
        target = next(part for part in Path(output).parts if part.endswith(".dir")).removesuffix(".dir")
        groups[target, compiler, tuple(flags)].append(Path(source))
    units = []
    for (target, compiler, options), sources in groups.items():
        # No source need include a public header.
        headers = sorted((ROOT / "include/sinew" / target.removeprefix("sinew_")).glob("*.hpp"))
        units.append(Unit(target, compiler, options, (*headers, *sources), scratch))
    return units


def check(unit: Unit, inputs: set[Path], version: str) -> bool:
    contents = [(path, content_digest(path)) for path in sorted({*inputs, CONFIG, Path(__file__)})]
    key = digest(version, unit.flags, contents)
    passed = unit.scratch / f"{unit.name}-{digest(unit.flags)}.passed"
    if inputs and passed.exists() and passed.read_text() == key:
        return True
    start = time.monotonic()
    results = [part.tidy() for part in unit.without_clashes()]
    faults = "".join(result.stdout or result.stderr or "clang-tidy died\n" for result in results if result.returncode)
    parts = f" in {len(results)} parts" if len(results) > 1 else ""
    print(f"{unit.name}: {time.monotonic() - start:.0f} s{parts}\n{faults}", end="", flush=True)
    if not faults:
        passed.write_text(key)
    return not faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder with compile_commands.json")
    parser.add_argument("files", type=Path, nargs="+", help="the sources and headers to check")
    args = parser.parse_args()
    scratch = args.build.resolve() / "lint"
    scratch.mkdir(exist_ok=True)
    wanted = {file.resolve() for file in args.files}
    version = run("clang-tidy", "--version").stdout

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        units = read_units(args.build, scratch)
        inputs = dict(zip(units, pool.map(Unit.inputs, units)))
        needed = [unit for unit in units if not inputs[unit] or inputs[unit] & wanted]
        needed.sort(key=lambda unit: -len(inputs[unit]))  # The slowest first, so that the workers finish together.
        verdicts = list(pool.map(lambda unit: check(unit, inputs[unit], version), needed))

    for file in sorted(wanted.difference(*inputs.values())):
        print(f"Not checked, since this configuration does not compile it: {os.path.relpath(file)}")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
