"""Runs a program in another process, whose hashes differ from this one's."""

import os
import subprocess
import sys
from pathlib import Path


def printed_elsewhere(program):
    return subprocess.run(
        [sys.executable, "-c", program],
        cwd=Path(__file__).parents[1],
        env=os.environ | {"PYTHONHASHSEED": "12345"},
        capture_output=True,
        text=True,
        check=True,
    ).stdout
