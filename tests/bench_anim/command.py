"""Calls `sinew-bench anim`."""

import json
import os
import subprocess


def anim(model, *options, workload="crowd", engine="sinew"):
    command = [os.environ["SINEW_BENCH"], "anim", model, "--workload", workload, "--engine", engine, *options]
    return subprocess.run([str(word) for word in command], capture_output=True, text=True)


def report(process):
    if process.returncode != 0:
        raise AssertionError(f"exit status {process.returncode}: {process.stderr}")
    return json.loads(process.stdout)
