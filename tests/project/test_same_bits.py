"""The runtime libraries hold nothing whose result depends on the processor, the C library or the user's flags."""

import functools
import platform
import re
import unittest
from collections import defaultdict

from build_facts import FACTS, ROOT, ScratchTest, by_module, run

RUNTIME = {module: path for module, path in by_module("library").items() if module not in ("import", "lua")}

# IEEE 754 leaves the last bits of these open. sqrt, floor, fmod, ldexp and their kin are exact, and allowed.
INEXACT_LIBM = re.compile(r"_*(a?(sin|cos|tan)h?|atan2|sincos|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?|"
                          r"[lt]gamma|fma)[fl]?(_finite)?")
# For x86, then for Arm.
FUSED_OR_APPROXIMATE = re.compile(r"vfn?m(add|sub)\w*|v?(rcp|rsqrt)\w*|fml[as]|fn?m(add|sub)|fr(ecp|sqrt)[es]")
FLOAT_ARITHMETIC = re.compile(r"v?(add|sub|mul|div|sqrt|min|max|u?comi|cmp\w*|round)[sp][sd]|"
                              r"f(add|sub|mul|div|sqrt|min\w*|max\w*|cm\w+|rint\w)")


def objdump(library, *options):
    return run(FACTS["objdump"], *options, library, check=True).stdout


@functools.cache
def functions(library):
    """For each function, the names of its instructions and of the symbols that it refers to."""
    found = defaultdict(set)
    name = None
    for line in objdump(library, "--disassemble", "--reloc", "--demangle", "--no-show-raw-insn").splitlines():
        if heading := re.fullmatch(r"[0-9a-f]+ <(.*)>:", line):
            name = heading[1]
        elif use := re.match(r"\s+[0-9a-f]+:\s+(?:R_\w+\s+(.*?)(?:[-+]0x\w+)?$|(\S+))", line):
            found[name].add(use[1] or use[2])
    return found


def uses_matching(pattern, library):
    return sorted(f"{use} in {name}" for name, uses in functions(library).items() for use in uses
                  if pattern.fullmatch(use))


@functools.cache
def public_words():
    code = "".join(re.sub("//.*", "", header.read_text()) for header in (ROOT / "include").rglob("*.hpp"))
    return set(re.findall(r"\w+", code)) - {"library_math"}


def user_could_define(function):
    """Whether it is made only of names that a user's code has too."""
    paths = re.findall(r"\bsinew((?:::~?\w+)+)", function)
    return "hwy::" not in function and set(re.findall(r"\w+", " ".join(paths))) <= public_words()


def shared_float_functions(library):
    """The weak functions that compute with floats, which the linker may swap for the user's copies."""
    weak = re.findall(r"(?m)^[0-9a-f]+  w    F \S+\s+[0-9a-f]+\s+(?:\.hidden )?(.*)$",
                      objdump(library, "--syms", "--demangle"))
    return sorted({name for name in weak if user_could_define(name) and
                   any(FLOAT_ARITHMETIC.fullmatch(use) or "library_math::" in use or use == "sqrtf"
                       for use in functions(library)[name])})


class TheRuntimeLibraries(unittest.TestCase):
    def assert_none(self, find):
        for module, library in RUNTIME.items():
            with self.subTest(module):
                self.assertTrue(functions(library), "nothing was disassembled")
                self.assertFalse(find(library))

    def test_call_no_inexact_function_of_libm(self):
        self.assert_none(functools.partial(uses_matching, INEXACT_LIBM))

    def test_hold_no_fused_or_approximate_instruction(self):
        self.assert_none(functools.partial(uses_matching, FUSED_OR_APPROXIMATE))

    def test_share_no_floating_point_function_with_the_user(self):
        self.assert_none(shared_float_functions)


class APlantedFault(ScratchTest):
    def compile(self, code, *flags):
        source = self.write("planted.cpp", code)
        self.assert_succeeds(run(FACTS["compiler"], "-std=c++20", f"-I{ROOT}/include", *flags, "-c", source,
                                 "-o", self.scratch / "planted.o"))
        return self.scratch / "planted.o"

    def test_libm_is_noticed(self):
        code = self.compile("#include <math.h>\nfloat f(float x) { return sinf(x) + sqrtf(x); }")
        self.assertEqual(uses_matching(INEXACT_LIBM, code), ["sinf in f(float)"])

    def test_fusing_is_noticed(self):
        flags = ["-mfma"] if platform.machine() == "x86_64" else []
        code = self.compile("float f(float x, float y) { return x * x + y; }", "-O2", "-ffp-contract=fast", *flags)
        self.assertEqual(len(uses_matching(FUSED_OR_APPROXIMATE, code)), 1)

    def test_a_shared_function_is_noticed(self):
        code = self.compile('#include <algorithm>\n#include "sinew/math/scalar.hpp"\n'
                            "float f(float x) { return std::max(x, sinew::square(x)); }", "-DSINEW_INSIDE_LIBRARY")
        self.assertEqual(shared_float_functions(code), ["float const& std::max<float>(float const&, float const&)"])


if __name__ == "__main__":
    unittest.main()
