"""Works out which files of a batch make one sprite together: a sheet and its JSON, or numbered frames."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from workshop.art.assets import SLOTS
from workshop.art.atlases import read_atlas
from workshop.art.images import check_size
from workshop.art.layouts import MOST_FRAMES
from workshop.art.media import SPRITES
from workshop.exchange.bundle import Bundle
from workshop.pages.art.matching import Matchers
from workshop.specs import Invalid

ATLAS_NAME = re.compile(r"\.json$", re.IGNORECASE)
ROUND_FOLDERS = tuple(f"{slot.folder}/" for slot in SLOTS if slot.is_round)
NUMBERED = re.compile(r"(?P<stem>.*?)(?:[\s_.-]*frame)?[\s_.-]*\(?(?P<number>[0-9]{1,9})\)?\.\w+", re.IGNORECASE)
SHEET_SUFFIX = re.compile(r"[\s_-]*(sprite[\s_-]?)?(sheet|strip[0-9]*)(?=\.\w+$)", re.IGNORECASE)


@dataclass
class SpriteFiles:
    """The files of one sprite."""

    name: str
    """What is matched with the records."""
    images: list[str]
    atlas: str = ""
    is_round: bool = False
    """Whether it is known to go to a round place."""


def sprites_in(bundle: Bundle, matchers: Matchers, refused: list[tuple[str, str]], *, joins: bool) -> list[SpriteFiles]:
    """Adds to `refused` each JSON that cannot be used. Unless it `joins`, numbered files stay apart."""

    def matched(name: str, respell: Callable[[str], list[str]]) -> str | None:
        spellings = (each for reading in (name, *bundle.other_readings.get(name, ())) for each in respell(reading))
        return next(filter(matchers[SPRITES].candidates, spellings), None)

    images = sorted(filter(SPRITES.names.search, bundle.sizes))
    atlases = dict(_atlases(bundle, images, refused))
    found, series = [], defaultdict(list)
    for name in images:
        own = matched(name, lambda reading: [reading, SHEET_SUFFIX.sub("", reading)])
        keys = matchers[SPRITES].candidates(own) if own else []
        is_round = bool(keys) and all(key.startswith(ROUND_FOLDERS) for key in keys)
        found.append(SpriteFiles(own or name, [name], atlases.get(name, ""), is_round))
        # A record may itself be called wave_2.
        if joins and not own and name not in atlases and (numbered := NUMBERED.fullmatch(name)):
            series[numbered["stem"]].append((int(numbered["number"]), name))
    for frames in series.values():
        numbers, names = zip(*sorted(frames), strict=True)
        shared = matched(names[0], _series_names)
        is_run = len(names) <= MOST_FRAMES and numbers[0] <= 1 and numbers[-1] - numbers[0] == len(names) - 1
        if len(names) > 1 and (shared or is_run):
            joined = set(names)
            found = [files for files in found if files.images[0] not in joined]
            found.append(SpriteFiles(shared or names[0], list(names)))
    return sorted(found, key=lambda files: files.images[0])


def _series_names(frame: str) -> list[str]:
    """The name without its number, and failing that the folder's: slime_01.png, slime/walk_01.png."""
    numbered = NUMBERED.fullmatch(frame)
    stems = [numbered["stem"].rstrip("/") if numbered else "", posixpath.dirname(frame)]
    return [f"{stem}.png" for stem in stems if stem]


def _atlases(bundle: Bundle, images: list[str], refused: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Each sheet with its JSON, which has the sheet's name or names it inside."""
    by_name = {name.lower(): name for name in images}
    by_stem = {SPRITES.names.sub("", name).lower(): name for name in images}
    for name in sorted(filter(ATLAS_NAME.search, bundle.sizes)):
        stem = ATLAS_NAME.sub("", name).lower()
        try:
            image = by_stem.get(stem) or by_name.get(stem)
            if not image:
                stated = posixpath.basename(read_atlas(bytes_of(bundle, name)).image_name.replace("\\", "/"))
                image = by_name.get(posixpath.join(posixpath.dirname(name), stated).lower())
            if not image:
                raise Invalid(_("The sheet that this JSON describes did not come with it."))
            yield image, name
        except Invalid as error:
            refused.append((name, str(error)))


def bytes_of(bundle: Bundle, name: str) -> bytes:
    """The size is checked before anything is unpacked."""
    check_size(bundle.sizes[name])
    return bundle.read(name)
