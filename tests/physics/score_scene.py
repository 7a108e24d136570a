"""Holds a benchmark scene to its scorer and quality musts. Arguments: sinew-bench, the shared folder, the scene."""

import subprocess
import sys
from pathlib import Path

SKIPPED = 77
LARGE_SCENES = {"pyramid", "many_pyramids", "net"}


def main():
    bench, shared, scene = sys.argv[1:]
    if not Path(shared).exists():
        print(f"skipped: {shared} is absent")
        return SKIPPED
    check = [sys.executable, "-B", Path(shared, "bench", "check.py"), "quality", scene, "--bench", bench]
    seeds = range(1 if scene in LARGE_SCENES else 4)
    return int(any([subprocess.run([*check, "--seed", str(seed)]).returncode != 0 for seed in seeds]))


if __name__ == "__main__":
    sys.exit(main())
