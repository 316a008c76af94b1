"""Runs each benchmark, or the named ones, in a process of its own."""

import subprocess
import sys
import time
from pathlib import Path

from tests.benchmarks.studio_home import studio_folder

studio_folder()  # Chosen here, so that the benchmarks share it.
names = sys.argv[1:] or sorted(file.stem.removeprefix("bench_") for file in Path(__file__).parent.glob("bench_*.py"))
failed = False
for name in names:
    print(f"\n== {name}", flush=True)
    start = time.monotonic()
    failed |= subprocess.run([sys.executable, "-m", f"tests.benchmarks.bench_{name}"]).returncode != 0
    print(f"== {name} took {time.monotonic() - start:.0f} s", flush=True)
sys.exit(failed)
