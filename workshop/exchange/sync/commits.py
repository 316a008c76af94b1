"""What git remembers of some files. It only spares clashes, so a folder outside git does without."""

import io
import subprocess
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

MOST_FILES, MOST_COMMITS = 200, 200


def committed_texts(root: Path, paths: Collection[str]) -> dict[str, list[bytes]]:
    """By path, oldest first."""
    if not 0 < len(paths) <= MOST_FILES:
        return {}
    options = ["--raw", "--no-abbrev", "--no-renames", "--relative", "--format=", "--topo-order", "--reverse"]
    try:
        log = _git(root, "log", *options, f"--max-count={MOST_COMMITS}", "--", *paths).decode(errors="replace")
        changes = [line.split(maxsplit=5) for line in log.splitlines() if line.startswith(":")]
        blobs = [(blob, path) for _old_mode, _mode, _old_blob, blob, status, path in changes if status != "D"]
        stream = io.BytesIO(_git(root, "cat-file", "--batch", feed="".join(f"{blob}\n" for blob, _path in blobs)))
    except (OSError, subprocess.CalledProcessError):
        return {}
    texts = defaultdict(list)
    for _blob, path in blobs:
        if (size := stream.readline().split()[-1]).isdigit():
            texts[path].append(stream.read(int(size) + 1))
    return texts


def _git(root: Path, *arguments: str, feed: str = "") -> bytes:
    command = ["git", "--literal-pathspecs", *arguments]
    return subprocess.run(command, cwd=root, input=feed.encode(), capture_output=True, check=True).stdout
