"""Runs each benchmark, or the named ones, in a process of its own."""

import subprocess
import sys
from pathlib import Path

from tests.benchmarks.studio_home import studio_folder

studio_folder()
names = sys.argv[1:] or sorted(file.stem.removeprefix("bench_") for file in Path(__file__).parent.glob("bench_*.py"))
failed = False
for name in names:
    print(f"\n== {name}", flush=True)
    failed |= subprocess.run([sys.executable, "-m", f"tests.benchmarks.bench_{name}"]).returncode != 0
sys.exit(failed)
