import os
import subprocess
import sys
from pathlib import Path


def test_nothing_that_the_fields_accept_breaks_the_engine():
    """In a process of its own, since Numba reads the setting once."""
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        Path(__file__).with_name("any_content.py"),
    ]
    run = subprocess.run(
        command, env={**os.environ, "NUMBA_BOUNDSCHECK": "1"}, capture_output=True, text=True, timeout=900
    )
    assert run.returncode == 0, run.stdout + run.stderr
