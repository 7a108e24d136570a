"""Runs clang-tidy on all of the project's C++, cheaply.

Nearly all of clang-tidy's time goes to parsing the standard library's and GoogleTest's headers, for each source.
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
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Earlier ones search the system's headers too, which takes half as long again.
TIDY = "clang-tidy-22"
CONFIG = ROOT / ".clang-tidy"
# Warnings are the build's job, and sources that share a unit would set off false ones, such as shadowing.
EXTRA_FLAGS = ("-w", "-UHWY_COMPILE_ALL_ATTAINABLE", "-DHWY_COMPILE_ONLY_STATIC")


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

    def only(self, files: Sequence[Path]) -> "Unit":
        return Unit(self.name, self.compiler, self.flags, tuple(files), self.scratch)

    def write(self) -> Path:
        path = self.scratch / f"{self.name}.cpp"
        path.write_text("".join(f'#include "{file}"\n' for file in self.files))
        return path

    def tidy(self) -> list[str]:
        """clang-tidy's reports, each with its notes."""
        source = self.write()
        result = run(TIDY, "--quiet", f"--config-file={CONFIG}", source, "--", *self.flags, *EXTRA_FLAGS,
                     "-ferror-limit=0")
        source.unlink()
        reports = [text for text in re.split(r"(?m)^(?=.*:\d+:\d+: (?:fatal )?error: )", result.stdout) if text]
        if result.returncode < 0 or (result.returncode > 0 and not reports):
            return [f"clang-tidy failed on {self.name}:\n{result.stderr}"]
        return reports

    def inputs(self) -> set[Path]:
        """Every file that it reads; none if the preprocessor fails."""
        source = self.write()
        rule = run(self.compiler, *self.flags, *EXTRA_FLAGS, "-M", source)
        source.unlink()
        words = re.findall(r"(?:\\ |[^\s\\])+", rule.stdout)[1:] if rule.returncode == 0 else []
        return {Path(word.replace("\\ ", " ")).resolve() for word in words} - {source}

    def faults(self) -> list[str]:
        """Two sources may use one file-local name. Those that do not compile among the rest are read again apart."""
        reports = self.tidy()
        errors = [report for report in reports if "[clang-diagnostic-error]" in report]
        if not errors or len(self.files) == 1:
            return reports
        moved = [file for file in self.files[1:] if any(error.startswith(f"{file}:") for error in errors)]
        places = tuple(f"{file}:" for file in moved)
        if all(error.startswith(places) for error in errors):
            return [report for report in reports if not report.startswith(places)] + self.only(moved).faults()
        half = len(self.files) // 2
        return self.only(self.files[:half]).faults() + self.only(self.files[half:]).faults()


def read_units(build: Path, scratch: Path) -> list[Unit]:
    sources: dict[str, list[Path]] = defaultdict(list)
    commands: dict[str, list[str]] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        *command, _, output, _, source = shlex.split(entry["command"])  # ... -o OUTPUT -c SOURCE
        target = next(part for part in Path(output).parts if part.endswith(".dir")).removesuffix(".dir")
        sources[target].append(Path(source))
        known = commands.setdefault(target, command)
        known += [flag for flag in command if flag not in known]  # One source may have a few of its own.
    units = []
    for target, (compiler, *flags) in commands.items():
        # No source need include a public header.
        headers = sorted((ROOT / "include/sinew" / target.removeprefix("sinew_")).glob("*.hpp"))
        units.append(Unit(target, compiler, tuple(flags), (*headers, *sources[target]), scratch))
    return units


def check(unit: Unit, inputs: set[Path], version: str) -> bool:
    contents = [(path, content_digest(path)) for path in sorted({*inputs, CONFIG, Path(__file__)})]
    key = digest(version, unit.flags, contents)
    passed = unit.scratch / f"{unit.name}.passed"
    if inputs and passed.exists() and passed.read_text() == key:
        return True
    start = time.monotonic()
    faults = "".join(unit.faults())
    print(f"{unit.name}: {time.monotonic() - start:.0f} s\n{faults}", end="", flush=True)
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
    version = run(TIDY, "--version").stdout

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
