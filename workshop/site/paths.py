"""Where the program's own files and the user's state live."""

import hashlib
import os
import secrets
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path, user_data_path

SITE = Path(__file__).resolve().parent
PACKAGES = SITE.parent.parent
IN_CHECKOUT = not (SITE / "templates").is_dir()
ASSETS = PACKAGES if IN_CHECKOUT else SITE
CACHE = user_cache_path("spinforge")
HOME = Path(os.environ.get("SPINFORGE_HOME") or (PACKAGES if IN_CHECKOUT else user_data_path("spinforge"))).resolve()


def fingerprint(files: Iterable[Path]) -> str:
    """Changes whenever one of the files does."""
    digest = hashlib.sha256()
    for file in sorted(files):
        if file.is_file():
            digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:12]


def secret_key() -> str:
    path = HOME / "secret_key"
    if not path.exists():
        # Linking a finished file lets processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=HOME) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text().strip()
