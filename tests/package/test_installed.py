"""What CPack and `cmake --install` deliver, used from somewhere other than where it was made."""

import os
import shlex
import tempfile
import unittest
from pathlib import Path

from outside_project import ROOT, OutsideProject, output_of

BUILD = Path(os.environ["SINEW_BUILD_DIR"])
MANNEQUIN = [ROOT / "assets/mannequin.glb", ROOT / "assets/mannequin.ani.glb"]


class Installed(OutsideProject):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        first = Path(scratch.name, "first")
        output_of("cmake", "--install", BUILD, "--prefix", first)
        cls.prefix = first.rename(first.with_name("moved"))
        cls.find_it = f"-DCMAKE_PREFIX_PATH={cls.prefix}"

    def test_the_runtime_needs_only_highway(self):
        game = self.build_game("find_package(sinew 0.1 REQUIRED)", ROOT / "examples/one_way_platform.cpp", "scene",
                               self.find_it)
        self.assertIn("a height of 2.30 m", output_of(game))
        is_shared = any(self.prefix.rglob("libsinew_core.so"))
        self.assertEqual(self.packages_found(), {"sinew"} if is_shared else {"hwy", "sinew"})

    def test_a_component_brings_what_it_uses_and_no_more(self):
        body = """find_package(sinew REQUIRED COMPONENTS import)
            if(TARGET sinew::physics)
              message(FATAL_ERROR "physics came too")
            endif()"""
        game = self.build_game(body, ROOT / "examples/animated_character.cpp", "import", self.find_it)
        self.assertIn("29 matrices", output_of(game, *MANNEQUIN))

    def test_an_unknown_component_is_answered_with_the_known(self):
        configured = self.configure("find_package(sinew REQUIRED COMPONENTS cloth)", self.find_it)
        self.assertNotEqual(configured.returncode, 0)
        self.assertRegex(configured.stdout, r'(?s)"cloth".*physics')

    def test_pkg_config(self):
        (folder,) = self.prefix.rglob("pkgconfig")
        flags = output_of("pkg-config", "--cflags", "--libs", "sinew", "sinew-import",
                          env={**os.environ, "PKG_CONFIG_PATH": str(folder)})
        game = self.folder / "game"
        output_of(os.environ["CXX"], "-std=c++20", ROOT / "examples/animated_character.cpp", *shlex.split(flags),
                  f"-Wl,-rpath,{folder.parent}", "-o", game)
        self.assertIn("29 matrices", output_of(game, *MANNEQUIN))

    def test_a_stock_interpreter_loads_the_module(self):
        printed = output_of("lua5.4", "-e", "print(require('sinew').world():step(1 / 60))", cwd=self.folder,
                            env={**os.environ, "LUA_CPATH": f"{self.prefix}/lib/lua/5.4/?.so"})
        self.assertEqual(printed, "1\n")

    def test_the_demo_runs_from_another_folder_on_its_own_files(self):
        script = self.prefix / "share/sinew/demo/main.lua"
        script.write_text('print("the installed script")\n' + script.read_text())
        printed = output_of(self.prefix / "bin/sinew", "demo", "--frames", "2", "--screenshot", "demo.png",
                            cwd=self.folder, env={**os.environ, "SINEW_CACHE": str(self.folder / "cache")})
        self.assertIn("the installed script", printed)
        self.assertGreater((self.folder / "demo.png").stat().st_size, 10_000)

    def test_cpack_makes_both_packages_of_the_same_files(self):
        output_of("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        (deb,), (archive,) = self.folder.glob("*.deb"), self.folder.glob("*.tar.gz")
        for listing in (output_of("dpkg-deb", "--contents", deb), output_of("tar", "--list", "--file", archive)):
            for file in ("bin/sinew", "lib/lua/5.4/sinew.so", "demo/main.lua", "assets/mannequin.glb"):
                self.assertIn(f"/{file}\n", listing)
        self.assertIn("liblua5.4", output_of("dpkg-deb", "--field", deb, "Depends"))


if __name__ == "__main__":
    unittest.main()
