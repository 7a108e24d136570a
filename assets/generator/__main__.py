"""Writes Sinew's mannequin: mannequin.glb in a T-pose, and mannequin.ani.glb with its clips."""

import argparse
import sys
from pathlib import Path

from body import build_body
from export import export
from idle import IDLE
from locomotion import RUN, WALK

CLIPS = (IDLE, WALK.clip(), RUN.clip())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 assets/generator", description=__doc__)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help="the folder to write to")
    folder: Path = parser.parse_args().output
    body = build_body()
    files = {"mannequin.glb": export(body, ()), "mannequin.ani.glb": export(body, CLIPS)}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            temporary = folder / f"{name}.partial"
            temporary.write_bytes(data)
            temporary.replace(folder / name)
    except OSError as error:
        sys.exit(f"{folder}: cannot write the mannequin there: {error.strerror}")


if __name__ == "__main__":
    main()
