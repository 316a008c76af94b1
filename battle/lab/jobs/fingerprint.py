"""Tells one version of the code from another, so that no job mixes the numbers of two."""

import hashlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
# A study's numbers also depend on how content is read and packed, so no shorter list would stay right.
PACKAGES = ("battle", "workshop")


def fingerprint_of(root: Path) -> str:
    """The same for every copy of the source, wherever it lies and whatever its line endings."""
    paths = sorted(path.relative_to(root).as_posix() for name in PACKAGES for path in (root / name).rglob("[!.]*.py"))
    return hashlib.sha256(b"\0".join((root / path).read_bytes().replace(b"\r\n", b"\n") for path in paths)).hexdigest()


# Read on import, since the files may change under a running process.
CODE_FINGERPRINT = fingerprint_of(ROOT)
