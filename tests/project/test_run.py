"""A copy of ./run, on a pretended system whose package manager and CMake only record how they were called."""

import os
import shutil
import unittest

from build_facts import ROOT, ScratchTest, run

RECORD = 'echo "$(basename "$0") $*" >> "$CALLS"'


class Run(ScratchTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "scripts", self.scratch / "sinew/scripts")
        shutil.copy(ROOT / "run", self.scratch / "sinew")
        packages = (ROOT / "scripts/packages.sh").read_text()
        self.write("sinew/scripts/packages.sh", packages.replace("/etc/os-release", str(self.scratch / "os-release")))
        self.write("os-release", 'ID=debian\nVERSION_ID="12"\n')
        for name in ("apt-get", "cmake", "ctest", "sudo"):
            self.program(f"bin/{name}", RECORD)
        self.program("bin/id", "echo 0")
        self.program("bin/dpkg-query", r"printf 'installed g++\nconfig-files cmake\n'")
        self.program("sinew/build/release/bin/sinew", 'pwd; printf "[%s]" "$@"; exit 7')

    def program(self, name, body):
        self.write(name, f"#!/bin/sh\n{body}\n").chmod(0o755)

    def call(self, *arguments, **environment):
        """The finished process, and the calls that it made."""
        calls = self.write("calls", "")
        process = run("sinew/run", *arguments, cwd=self.scratch,
                      env={"PATH": f"{self.scratch}/bin:{os.defpath}", "CALLS": calls, **environment})
        return process, calls.read_text().splitlines()

    def test_demo_installs_only_what_it_lacks_and_needs(self):
        process, (update, install, configure, build) = self.call("demo")
        self.assertIn("Missing packages: ccache cmake", process.stdout)
        self.assertEqual(update, "apt-get update")
        self.assertLessEqual({"cmake", "draco", "libgl1-mesa-dri"}, set(install.split()))
        self.assertFalse({"g++", "libgtest-dev", "clang-tidy-22"} & set(install.split()))
        self.assertIn("-DSINEW_BUILD_TESTS=OFF", configure)
        self.assertTrue(build.endswith("--target bin/sinew"))

    def test_demo_gets_the_callers_folder_arguments_and_status(self):
        process, _ = self.call("demo", "--model", "my hero.glb")
        self.assertTrue(process.stdout.endswith(f"{self.scratch}\n[demo][--model][my hero.glb]"), process.stdout)
        self.assertEqual(process.returncode, 7)

    def test_a_user_installs_through_sudo(self):
        self.program("bin/id", "echo 1000")
        _, calls = self.call("test", "-R", "math")
        self.assertEqual([call.split()[0] for call in calls], ["sudo", "sudo", "cmake", "cmake", "ctest"])
        self.assertIn("libgtest-dev", calls[1])
        self.assertTrue(calls[-1].endswith("-R math"))

    def test_a_failed_install_stops_it(self):
        self.program("bin/apt-get", "exit 100")
        process, calls = self.call("build")
        self.assertEqual((process.returncode, calls), (100, []))

    def test_another_system_gets_a_list_and_a_way_on(self):
        self.write("os-release", 'ID=fedora\nVERSION_ID="40"\n')
        process, calls = self.call("test")
        self.assert_fails(process, "libhwy-dev")
        self.assertIn("SINEW_SKIP_PACKAGES=1", process.stdout)
        self.assertEqual(calls, [])
        process, calls = self.call("test", SINEW_SKIP_PACKAGES="1")
        self.assert_succeeds(process)
        self.assertEqual([call.split()[0] for call in calls], ["cmake", "cmake", "ctest"])

    def test_bad_usage_is_status_2(self):
        for arguments in ([], ["tset"], ["build", "extra"]):
            process, calls = self.call(*arguments)
            self.assertEqual((process.returncode, calls), (2, []))


if __name__ == "__main__":
    unittest.main()
