"""Runs a command in a process of its own, under a cap on memory and CPU time."""

import os
import subprocess
import sys

_CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (int(sys.argv[1]) * 10**6,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (int(sys.argv[2]),) * 2)
from vsvm_gui.cli import main
sys.exit(main(sys.argv[3:]))
"""


def run_capped(*words, megabytes=700, seconds=15):
    command = [sys.executable, "-c", _CAPPED, *map(str, (megabytes, seconds, *words))]
    return subprocess.run(
        command, capture_output=True, text=True, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    )
