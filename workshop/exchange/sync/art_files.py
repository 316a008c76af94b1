"""A folder's sprites and sounds. They lie as in a pack, and an entry may also name one by its file."""

from collections.abc import Callable, Iterator
from functools import partial

from workshop.art import SLOTS
from workshop.art.atlases import atlas_name
from workshop.art.media import MEDIA, SPRITES, ArtFile, Medium
from workshop.art.sources import SourceFile, blaming, read_sprite
from workshop.content.catalogue import Entry
from workshop.content.kinds import KINDS
from workshop.exchange.pack import file_name
from workshop.specs import Invalid
from workshop.specs.scalars import HASH

ART_FIELDS = {kind: {slot.field: slot.medium for slot in SLOTS if slot.kind == kind} for kind in KINDS}


def art_named(kind: str, entry: Entry) -> Iterator[tuple[str, str]]:
    """Each field that holds art, with the path of its file."""
    for field, medium in ART_FIELDS[kind].items():
        if (value := entry.get(field)) and isinstance(value, str):
            is_hash = HASH.fullmatch(value)
            yield (
                field,
                file_name(medium, value) if is_hash else f"{medium.folder}/{value.removeprefix(medium.folder + '/')}",
            )


def stored_as(path: str) -> tuple[Medium, str] | None:
    """The medium and hash, if the path is one that a sync writes."""
    digest = path.partition("/")[2][:64]
    fitting = (medium for medium in MEDIA if HASH.fullmatch(digest) and file_name(medium, digest) == path)
    return next(((medium, digest) for medium in fitting), None)


class FolderArt:
    """Reads each file once."""

    def __init__(self, read: Callable[[str], bytes | None]) -> None:
        self._read = read
        self.files: dict[str, ArtFile] = {}
        """By path."""

    def hash_of(self, medium: Medium, path: str) -> str | None:
        """None if there is no such file. Raises Invalid."""
        if path not in self.files:
            if (data := self._read(path)) is None:
                if stored_as(path):
                    return None
                raise Invalid(f"The folder has no file {path}.")
            source, frames = SourceFile(path, partial(bytes, data)), self._read(atlas_name(path))
            atlas = None if frames is None else SourceFile(atlas_name(path), partial(bytes, frames))
            with blaming(source):
                self.files[path] = read_sprite([source], atlas) if medium is SPRITES else medium.read(data)
        return self.files[path].hash
