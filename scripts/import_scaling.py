"""How the cost of compiling a source grows with ten times its joints, keys or clips.

Usage: import_scaling.py SINEW [FORMAT...]

It prints the processor time of `sinew compile`, less that of starting it: the least of three runs.
"""

import base64
import json
import math
import os
import struct
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple


class Size(NamedTuple):
    joints: int
    keys: int
    clips: int = 1


SMALL = {"joints": Size(400, 20), "keys": Size(20, 400), "clips": Size(20, 20, 20)}


def parent_of(joint: int) -> int:
    return (joint - 1) // 3


def children_of(joint: int, size: Size) -> range:
    return range(3 * joint + 1, min(3 * joint + 4, size.joints))


def degrees_at(joint: int, key: int) -> float:
    return round(20 * math.sin(0.2 * key + joint), 3)


def gltf_of(size: Size) -> str:
    data = bytearray()
    accessors: list[dict[str, Any]] = []

    def add(kind: str, values: list[float]) -> int:
        accessors.append({"bufferView": 0, "byteOffset": len(data), "componentType": 5126, "count": size.keys,
                          "type": kind})
        data.extend(struct.pack(f"<{len(values)}f", *values))
        return len(accessors) - 1

    def turns(seed: int) -> int:
        halves = [math.radians(degrees_at(seed, key)) / 2 for key in range(size.keys)]
        return add("VEC4", [part for half in halves for part in (0, 0, math.sin(half), math.cos(half))])

    joints = range(size.joints)
    times = add("SCALAR", [key / 30 for key in range(size.keys)])
    clips = [{"name": f"c{clip}", "samplers": [{"input": times, "output": turns(joint + clip)} for joint in joints],
              "channels": [{"sampler": joint, "target": {"node": joint, "path": "rotation"}} for joint in joints]}
             for clip in range(size.clips)]
    nodes = [{"name": f"j{j}", "translation": [0, 0.2, 0], "children": list(children_of(j, size))} for j in joints]
    return json.dumps({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": nodes,
                       "animations": clips, "accessors": accessors,
                       "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
                       "buffers": [{"byteLength": len(data),
                                    "uri": "data:;base64," + base64.b64encode(data).decode()}]})


def bvh_of(size: Size) -> str:
    def branch(joint: int) -> str:
        below = "".join(f"JOINT {branch(child)}" for child in children_of(joint, size))
        return f"j{joint}\n{{ OFFSET 0 0.2 0 CHANNELS 1 Zrotation\n{below}}}\n"

    frames = (" ".join(str(degrees_at(joint, key)) for joint in range(size.joints)) for key in range(size.keys))
    return f"HIERARCHY\nROOT {branch(0)}MOTION\nFrames: {size.keys}\nFrame Time: 0.03\n" + "\n".join(frames)


def anim_of(size: Size) -> str:
    def key_of(joint: int, key: int) -> dict[str, Any]:
        half = math.radians(degrees_at(joint, key)) / 2
        return {"frame": key, "value": [0, 0, math.sin(half), math.cos(half)]}

    below = [{"name": f"j{j}", "parent": f"j{parent_of(j)}", "translation": [0, 0.2, 0]} for j in range(1, size.joints)]
    tracks = [{"joint": f"j{joint}", "property": "rotation", "keys": [key_of(joint, key) for key in range(size.keys)]}
              for joint in range(size.joints)]
    return json.dumps({"version": 1, "skeleton": {"joints": [{"name": "j0"}, *below]}, "tracks": tracks})


WRITERS = {"gltf": gltf_of, "bvh": bvh_of, "anim": anim_of}


def seconds_for(sinew: str, source: Path) -> float:
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    command = [sinew, "compile", str(source), "-o", str(source.parent / "out"), "--force", "--bvh-unit", "1"]
    _, status, usage = os.wait4(os.posix_spawn(sinew, command, os.environ, file_actions=quiet), 0)
    if status != 0:
        sys.exit(f"{source.name} did not compile")
    return float(usage.ru_utime + usage.ru_stime)


def cost_of(sinew: str, kind: str, size: Size) -> float:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, f"source.{kind}")
        source.write_text(WRITERS[kind](size))
        return min(seconds_for(sinew, source) for _ in range(3))


def main() -> None:
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= WRITERS.keys():
        sys.exit(__doc__)
    sinew = sys.argv[1]
    for kind in sys.argv[2:] or WRITERS:
        start_up = cost_of(sinew, kind, Size(2, 2))
        for count, size in SMALL.items():
            if count == "clips" and kind != "gltf":
                continue
            tenfold = size._replace(**{count: 10 * getattr(size, count)})
            few, many = (cost_of(sinew, kind, each) - start_up for each in (size, tenfold))
            print(f"{kind:5}{count:7}{few * 1000:7.0f} ms {many * 1000:7.0f} ms {many / few:6.1f} times", flush=True)


if __name__ == "__main__":
    main()
