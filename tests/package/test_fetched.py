"""FetchContent, and so add_subdirectory, from a git URL. It builds shared libraries, as no other test does."""

import shutil
import unittest

from outside_project import ROOT, OutsideProject, output_of


class Fetched(OutsideProject):
    def test_the_runtime_alone_is_built_and_needs_only_highway(self):
        origin = self.folder / "origin"
        for name in ("cmake", "include", "src"):
            shutil.copytree(ROOT / name, origin / name)
        shutil.copy(ROOT / "CMakeLists.txt", origin)
        output_of("git", "init", "--initial-branch=main", origin)
        output_of("git", "add", ".", cwd=origin)
        output_of("git", "-c", "user.name=Test", "-c", "user.email=", "commit", "-m", "Release", cwd=origin)

        game = self.build_game(
            f"""include(FetchContent)
            FetchContent_Declare(sinew GIT_REPOSITORY file://{origin} GIT_TAG main)
            FetchContent_MakeAvailable(sinew)""",
            ROOT / "examples/without_a_world.cpp", "collision", "-DBUILD_SHARED_LIBS=ON", "-DCMAKE_UNITY_BUILD=ON",
            "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0", "-DSINEW_OMITTED_TARGETS=SSE4;AVX2;AVX3")

        self.assertIn("overlap by 0.50 m", output_of(game))
        self.assertIn("libsinew_collision.so", output_of("ldd", game))
        self.assertEqual(self.packages_found(), {"hwy"})
        targets = output_of("cmake", "--build", self.build, "--target", "help")
        self.assertIn("sinew_scene", targets)
        self.assertNotRegex(targets, "sinew_(import|lua|cli)|_tests")


if __name__ == "__main__":
    unittest.main()
