"""Calls `sinew-bench`."""

import json
import os
import subprocess


def bench(*words):
    return subprocess.run([os.environ["SINEW_BENCH"], *map(str, words)], capture_output=True, text=True)


def anim(model, *options, workload="crowd", engine="sinew"):
    return bench("anim", model, "--workload", workload, "--engine", engine, *options)


def report(process):
    if process.returncode != 0:
        raise AssertionError(f"exit status {process.returncode}: {process.stderr}")
    return json.loads(process.stdout)
