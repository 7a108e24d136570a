"""Measures Sinew beside each peer that sinew-bench has, and prints the tables of docs/performance.md."""

import argparse
import json
import platform
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import fmean, median, quantiles
from typing import Any

from chart import bar_chart

SHARED = Path(__file__).resolve().parents[3] / "shared"
SCENES = ("pyramid", "many_pyramids", "pile", "ragdolls", "net", "rays")
MODELS = {"Knight": "Knight.glb", "AnimationLibrary": "AnimationLibrary_Godot_Standard.gltf"}
WORKLOADS = ("crowd", "blend", "seek", "single")
AVX2 = ("--vector-target", "avx2")

# A number, or why there is none.
Cell = float | str


class Unmeasured(Exception):
    """The engine is not in the build, or its result is not sound."""


def output(*command: object) -> str:
    result = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=False)
    if result.returncode == 1:
        raise Unmeasured("absent" if "not in this build" in result.stderr else "fails")
    result.check_returncode()
    return result.stdout


def ratios(ours: Callable[[], float], others: Sequence[Callable[[], float]], rounds: int) -> tuple[float, list[Cell]]:
    """Our median time, and the median of each other's time over ours in the same round."""
    times: list[float] = []
    found: list[list[float] | str] = [[] for _ in others]
    for _ in range(rounds):
        times.append(ours())
        for index, (other, so_far) in enumerate(zip(others, found)):
            try:
                if isinstance(so_far, list):
                    so_far.append(other() / times[-1])
            except Unmeasured as reason:
                found[index] = str(reason)
    return median(times), [each if isinstance(each, str) else median(each) for each in found]


def quotient(a: Cell, b: Cell) -> Cell:
    return a if isinstance(a, str) else b if isinstance(b, str) else a / b


def steady_step_ms(results: Sequence[dict[str, Any]]) -> float:
    """The mean of each step's median. A shared machine takes a core away now and then, mostly while all are busy."""
    return fmean(map(median, zip(*(result["step_ms"] for result in results))))


def print_row(cells: Iterable[Cell]) -> None:
    print("|", " | ".join(cell if isinstance(cell, str) else f"{cell:,.0f}" if cell >= 100 else f"{cell:.2f}"
                          for cell in cells), "|", flush=True)


def print_heading(*names: str) -> None:
    print("\n| " + " | ".join(names) + " |\n|---|" + "--:|" * (len(names) - 1))


def measure_scene(args: argparse.Namespace, name: str, folder: Path) -> Cell:
    """Prints its row, and returns how many times as fast as Jolt it is."""
    scene_file, result_file = folder / "scene.json", folder / "result.json"
    physics = SHARED / "bench/physics"
    scene_file.write_text(output(sys.executable, "-B", physics / "scenes.py", name, "--seed", args.seed))
    results: list[dict[str, Any]] = []
    threaded: list[dict[str, Any]] = []

    def step_ms(engine: str, *options: object) -> float:
        output(args.bench, "physics", scene_file, result_file, "--engine", engine, *options)
        output(sys.executable, "-B", physics / "score.py", scene_file, result_file)
        result = json.loads(result_file.read_text())
        if engine == "sinew" and options != AVX2:
            (threaded if options else results).append(result)
        return fmean(result["step_ms"])

    ours, (jolt, capped, gain, bullet) = ratios(lambda: step_ms("sinew"), [
        lambda: step_ms("jolt"), lambda: step_ms("sinew", *AVX2), lambda: step_ms("sinew", "--threads", 2),
        lambda: step_ms("bullet")], args.rounds)
    if not isinstance(gain, str):
        gain = steady_step_ms(results) / steady_step_ms(threaded)
    spike = median(quantiles(result["step_ms"], n=100)[98] / fmean(result["step_ms"]) for result in results)
    serial = median(result["serial_ms"] / fmean(result["step_ms"]) for result in results)
    print_row([f"`{name}`", ours, jolt, quotient(jolt, capped), bullet, gain, f"{serial:.1%}", spike,
               results[0].get("peak_memory_mib", "unknown")])
    return jolt


def measure_workload(args: argparse.Namespace, model: str, workload: str) -> Cell:
    def nanoseconds(engine: str, *options: str) -> float:
        report = output(args.bench, "anim", SHARED / "corpus/characters" / MODELS[model], "--workload", workload,
                        "--engine", engine, *options)
        return float(json.loads(report)["ns_per_character"])

    ours, (ozz, capped) = ratios(lambda: nanoseconds("sinew"),
                                 [lambda: nanoseconds("ozz"), lambda: nanoseconds("sinew", *AVX2)], args.rounds)
    print_row([f"`{workload}`, {model}", ours, ozz, quotient(ozz, capped)])
    return ozz


def processor() -> str:
    facts = Path("/proc/cpuinfo")
    names = re.findall(r"model name\s*: (.*)", facts.read_text()) if facts.exists() else []
    return f"{len(names)} threads of {names[0]}" if names else platform.machine()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bench", type=Path, help="sinew-bench")
    parser.add_argument("names", nargs="*", help=f"some of {', '.join([*SCENES, *WORKLOADS])}; by default all")
    parser.add_argument("--chart", type=Path, help="where to write the chart, an SVG")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_intermixed_args()
    if unknown := set(args.names) - {*SCENES, *WORKLOADS}:
        parser.error(f"unknown: {', '.join(sorted(unknown))}")
    names = args.names or [*SCENES, *WORKLOADS]

    print(f"On {processor()}, with seed {args.seed}. Each figure is the median of {args.rounds} alternating runs.")
    print_heading("Scene", "ms a step", "Times Jolt", "With AVX2", "Times Bullet", "Two threads",
                  "Serial share", "99th percentile over mean", "Peak MiB")
    with tempfile.TemporaryDirectory() as folder:
        physics = {name: measure_scene(args, name, Path(folder)) for name in SCENES if name in names}
    print_heading("Workload", "ns a character", "Times ozz", "With AVX2")
    animation = {f"{workload}, {model}": measure_workload(args, model, workload)
                 for workload in WORKLOADS if workload in names for model in MODELS}

    groups = {heading: bars for heading, cells in (("Times packaged Jolt", physics), ("Times ozz", animation))
              if (bars := {name: cell for name, cell in cells.items() if not isinstance(cell, str)})}
    if args.chart and groups:
        args.chart.write_text(bar_chart(groups))
        print(f"\nThe chart is {args.chart}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
