"""Builds the runtime in many ways, and checks that each gives the hashes in tests/portability/hashes.txt."""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HASHES = ROOT / "tests/portability/hashes.txt"


@dataclass(frozen=True)
class Platform:
    compiler: str
    build_type: str = "Release"
    flags: str = ""
    system: tuple[str, str] | None = None  # CMake's names for another system and its processor.
    emulator: tuple[str, ...] = ()

    def can_run(self) -> bool:
        return self.system is None or bool(self.emulator)


PLATFORMS = {
    "gcc": Platform("g++", flags="-fno-exceptions -fno-rtti"),
    "gcc-debug": Platform("g++", "Debug"),
    "gcc-fast-math": Platform("g++", flags="-march=native -ffast-math"),
    "clang": Platform("clang++"),
    "clang-debug": Platform("clang++", "Debug", "-fno-exceptions -fno-rtti"),
    "aarch64": Platform("aarch64-linux-gnu-g++", system=("Linux", "aarch64"), emulator=("qemu-aarch64",)),
    "mingw": Platform("x86_64-w64-mingw32-g++-posix", system=("Windows", "AMD64")),
}


def run(*command: object) -> str:
    """Its output. If it fails, so does this script."""
    result = subprocess.run([str(word) for word in command], stdout=subprocess.PIPE, text=True, check=False)
    if result.returncode != 0:
        sys.exit(f"{result.stdout}{command[0]} ended with status {result.returncode}.")
    return result.stdout


def lend_highway_headers(folder: Path) -> str:
    """Debian has no Highway for MinGW, but compiling needs only the headers. Returns CMake's option to find them."""
    (folder / "include").mkdir(parents=True, exist_ok=True)
    (folder / "include/hwy").unlink(missing_ok=True)
    (folder / "include/hwy").symlink_to("/usr/include/hwy")
    (folder / "hwy-config-version.cmake").write_text("set(PACKAGE_VERSION_COMPATIBLE TRUE)\n")
    (folder / "hwy-config.cmake").write_text(
        "add_library(hwy::hwy INTERFACE IMPORTED)\n"
        "target_include_directories(hwy::hwy INTERFACE ${CMAKE_CURRENT_LIST_DIR}/include)\n")
    return f"-Dhwy_DIR={folder}"


def build(platform: Platform, folder: Path) -> None:
    options = [f"-DCMAKE_CXX_COMPILER={platform.compiler}", f"-DCMAKE_BUILD_TYPE={platform.build_type}",
               f"-DCMAKE_CXX_FLAGS={platform.flags}", "-DCMAKE_CXX_FLAGS_DEBUG=-O0", "-DCMAKE_UNITY_BUILD=ON",
               "-DCMAKE_UNITY_BUILD_BATCH_SIZE=16", "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache"]
    if platform.system:
        options += [f"-DCMAKE_SYSTEM_NAME={platform.system[0]}", f"-DCMAKE_SYSTEM_PROCESSOR={platform.system[1]}"]
    if not platform.can_run():
        options.append(lend_highway_headers(folder / "highway"))
    run("cmake", "-S", ROOT / "tests/portability/host", "-B", folder, "-G", "Ninja", *options)
    run("cmake", "--build", folder, "--target", "recorded_scenes" if platform.can_run() else "sinew_scene")


def hashes_from(command: Sequence[object], assets: str) -> dict[str, str]:
    """By vector target and thread count."""
    return dict(line.split(" ", 1) for line in run(*command, assets).splitlines())


def agrees(name: str, found: dict[str, str]) -> bool:
    recorded = HASHES.read_text().strip()
    wrong = {case: hashes for case, hashes in found.items() if hashes != recorded}
    for case, hashes in wrong.items():
        print(f"{name}: {case} gives {hashes}, and the record is {recorded}")
    if not wrong:
        print(f"{name}: the recorded hashes from {', '.join(found)}", flush=True)
    return bool(found) and not wrong


def check(name: str, assets: str) -> bool:
    platform, folder = PLATFORMS[name], ROOT / "build/portability" / name
    build(platform, folder)
    if platform.can_run():
        return agrees(name, hashes_from([*platform.emulator, folder / "recorded_scenes"], assets))
    print(f"{name}: compiles; not run", flush=True)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sinew", type=Path, help="the command, to compile the mannequin with")
    parser.add_argument("platforms", nargs="*", help=f"some of {', '.join(PLATFORMS)}; by default all")
    parser.add_argument("--program", type=Path, help="check this build of recorded_scenes instead")
    parser.add_argument("--record", action="store_true", help="take the hashes of --program for the right ones")
    args = parser.parse_args()
    if unknown := set(args.platforms) - set(PLATFORMS):
        parser.error(f"unknown platform {', '.join(sorted(unknown))}")

    with tempfile.TemporaryDirectory() as assets:
        run(args.sinew, "compile", ROOT / "assets/mannequin.glb", ROOT / "assets/mannequin.ani.glb", "-o", assets)
        if not args.program:
            verdicts = [check(name, assets) for name in args.platforms or PLATFORMS]
            return 0 if all(verdicts) else 1
        found = hashes_from([args.program], assets)
        if args.record:
            HASHES.write_text(found["scalar/1"] + "\n")
        return 0 if agrees("this build", found) else 1


if __name__ == "__main__":
    sys.exit(main())
