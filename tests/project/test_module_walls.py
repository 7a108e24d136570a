"""The build stops a module from including one that it may not use."""

import unittest

from build_facts import FACTS, ROOT, ScratchTest, by_module, run

# Stated here apart from CMakeLists.txt, so that a wall cannot be moved by accident.
USES = {
    "core": [], "math": [], "geometry": ["core", "math"], "spatial": ["geometry"], "collision": ["spatial"],
    "physics": ["collision"], "anim": ["core", "math"], "asset": ["anim", "spatial"],
    "character": ["asset", "physics"], "scene": ["character"], "import": ["asset"], "lua": ["scene", "import"],
}


def may_include(module):
    return {module}.union(*map(may_include, USES[module]))


def headers_of(module):
    """Its public and internal headers, as an #include names them."""
    return [path.relative_to(ROOT / top) for top, folder in (("include", f"sinew/{module}"), ("src", module))
            for path in sorted((ROOT / top / folder).rglob("*.hpp"))]


class TheRealModules(ScratchTest):
    def modules_visible_to(self, module):
        probes = [f'#if __has_include("{header}")\n{other}\n#endif\n' for other in USES for header in headers_of(other)]
        folders = [f"-I{folder}" for folder in by_module("includes")[module].split(";") if folder.startswith("/")
                   and not folder.startswith("/usr/")]
        probe = self.write("probe.cpp", "".join(probes))
        return set(self.assert_succeeds(run(FACTS["compiler"], "-E", "-P", "-nostdinc", *folders, probe)).split())

    def test_each_sees_itself_and_nothing_forbidden(self):
        for module in by_module("includes"):
            with self.subTest(module):
                visible = self.modules_visible_to(module)
                self.assertIn(module, visible)
                self.assertEqual(visible - may_include(module), set())

    def test_anim_sees_core_and_math(self):
        self.assertEqual(self.modules_visible_to("anim"), {"anim", "core", "math"})


class ASmallProjectWithTheSameBuild(ScratchTest):
    def build_with(self, file, header):
        self.write("include/sinew/anim/public.hpp", "")
        self.write("src/anim/source.cpp", "")
        self.write(file, f"#include {header}\n")
        return run(FACTS["cmake"], "--build", self.scratch / "build", "--target", "sinew_anim")

    def test_only_allowed_includes_compile(self):
        for module in ("core", "anim", "physics"):
            for file in (f"include/sinew/{module}/public.hpp", f"src/{module}/inner.hpp", f"src/{module}/source.cpp"):
                self.write(file, "")
        self.write("CMakeLists.txt", f"""
            cmake_minimum_required(VERSION 3.25)
            project(walls CXX)
            set(SINEW_WARNINGS_AS_ERRORS OFF)
            include("{ROOT}/cmake/SinewCompiler.cmake")
            include("{ROOT}/cmake/SinewModules.cmake")
            add_library(hwy::hwy INTERFACE IMPORTED)
            add_library(Threads::Threads INTERFACE IMPORTED)
            sinew_add_module(core)
            sinew_add_module(anim USES core)
            sinew_add_module(physics USES core)
            """)
        self.assert_succeeds(run(FACTS["cmake"], "-S", self.scratch, "-B", self.scratch / "build",
                                 "-G", FACTS["generator"], f"-DCMAKE_CXX_COMPILER={FACTS['compiler']}"))
        source, public = "src/anim/source.cpp", "include/sinew/anim/public.hpp"

        for header in ('"sinew/core/public.hpp"', '"core/inner.hpp"', '"anim/inner.hpp"'):
            self.assert_succeeds(self.build_with(source, header))
        for header in ('"sinew/physics/public.hpp"', '"physics/inner.hpp"'):
            self.assert_fails(self.build_with(source, header), header.strip('"'))
        for header in ('"../physics/inner.hpp"', "<../physics/inner.hpp>", '"./../../include/sinew/physics/public.hpp"',
                       f'"{self.scratch}/src/physics/inner.hpp"'):
            self.assert_fails(self.build_with(source, header), "Include a header as")
        self.assert_fails(self.build_with(public, '"../physics/public.hpp"'), "Include a header as")
        self.assert_succeeds(self.build_with(public, '"sinew/core/public.hpp"'))


if __name__ == "__main__":
    unittest.main()
