"""Writes Sinew's mannequin: mannequin.glb in a T-pose, mannequin.ani.glb with its clips, and two one-off clips."""

import argparse
import sys
from pathlib import Path

from actions import BOW, FALL, JUMP, LAND, STAGGER, THROW
from body import build_body
from export import export
from getting_up import GET_UP_FACE_DOWN, GET_UP_FACE_UP
from idle import IDLE
from locomotion import RUN, WALK
from pose import Clip

CLIPS = (IDLE, WALK.clip(), RUN.clip(),
         *(action.clip() for action in (JUMP, FALL, LAND, STAGGER, GET_UP_FACE_UP, GET_UP_FACE_DOWN)))
FILES: dict[str, tuple[Clip, ...]] = {"mannequin.glb": (), "mannequin.ani.glb": CLIPS,
                                      "bow.ani.glb": (BOW.clip(),), "throw.ani.glb": (THROW.clip(),)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 assets/generator", description=__doc__)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help="the folder to write to")
    folder: Path = parser.parse_args().output
    body = build_body()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, clips in FILES.items():
            temporary = folder / f"{name}.partial"
            temporary.write_bytes(export(body, clips))
            temporary.replace(folder / name)
    except OSError as error:
        sys.exit(f"{folder}: cannot write the mannequin there: {error.strerror}")


if __name__ == "__main__":
    main()
