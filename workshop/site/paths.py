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


def safety_backups(home: Path) -> Path:
    """Outside a checkout, where `git clean` would erase them along with the database."""
    if not (IN_CHECKOUT and home.is_relative_to(PACKAGES)):
        return home / "backups"
    return user_data_path("spinforge") / "backups" / f"{home.name}-{hashlib.sha256(bytes(home)).hexdigest()[:8]}"


def secret_key() -> str:
    path = HOME / "secret_key"
    if not path.exists():
        # Linking a finished file lets processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=HOME) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    key = path.read_text(errors="replace").strip()
    if not key.strip("\0"):
        raise SystemExit(
            f"The secret key in {path} is empty. Put it back, or delete the file to get a new key; "
            "then everyone signs in again."
        )
    return key
