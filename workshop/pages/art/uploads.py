"""Many sprites and sounds at once. A review stores the files but changes no record until it is applied."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.models import User
from workshop.art.assets import SLOTS
from workshop.art.media import SOUNDS, SPRITES, Medium, medium_named
from workshop.art.pictures import layout_of
from workshop.art.storage import store_uploads
from workshop.exchange.archives import is_litter
from workshop.exchange.bundle import Bundle
from workshop.models import Origin
from workshop.pages.art.batch_images import BatchSprite, read_sprites
from workshop.pages.art.batch_sounds import read_sounds
from workshop.pages.art.grouping import ATLAS_NAME, sprites_in
from workshop.pages.art.matching import Matcher, Matchers
from workshop.pages.art.places import ArtPlace, places_named
from workshop.specs import Invalid
from workshop.specs.base import quoted
from workshop.store.draft import Draft
from workshop.store.writing import Change, Refused, write

MOST_IMAGES = 1000


@dataclass
class UploadRow:
    file: str
    digest: str
    target: str = ""
    """A place's key, or a record's id or name, as typed. Empty skips the file."""
    remark: str = ""
    place: ArtPlace | None = None
    sprite: BatchSprite | None = None
    """Only until the review is first sent back."""

    @property
    def frame_count(self) -> int:
        return len(layout_of(self.digest).times)

    @property
    def medium(self) -> Medium:
        return medium_named(self.file) or SPRITES

    @property
    def is_sound(self) -> bool:
        return self.medium is SOUNDS


@dataclass
class UploadReview:
    rows: list[UploadRow]
    refused: list[tuple[str, str]]
    """Files that cannot be used, each with the cause."""

    @property
    def has_series(self) -> bool:
        return any(row.sprite and len(row.sprite.files.images) > 1 for row in self.rows)


def find_places(draft: Draft, rows: list[UploadRow], search: str = "") -> None:
    """Gives each row that has a target its place, or else a remark. `search` narrows the records, for speed."""
    for medium in {row.medium for row in rows}:
        _find_places(draft, medium, [row for row in rows if row.medium is medium], search)


def _find_places(draft: Draft, medium: Medium, rows: list[UploadRow], search: str) -> None:
    slots = [slot for slot in SLOTS if slot.medium is medium]
    places = places_named(draft, [row.target for row in rows], slots)
    unknown = {row.target for row in rows if row.target} - places.keys()
    keys = dict(zip(unknown, map(Matcher(draft, medium, search).named, unknown), strict=True)) if unknown else {}
    places |= places_named(draft, [found[0] for found in keys.values() if found], slots)
    for row in filter(lambda row: row.target, rows):
        match keys.get(row.target, [row.target]):
            case [key] if key in places:
                row.place = places[key]
            case [_first, _second, *_more] as several:
                row.remark = _fits_several(several)
            case _:
                row.remark = _("There is no %(place)s. Pick one from the list.") % {"place": quoted(row.target)}


def _fits_several(keys: list[str]) -> str:
    return _("This name fits several: %(places)s.") % {"places": ", ".join(keys[:5])}


def review(
    draft: Draft, bundle: Bundle, unsent: Iterable[str], matchers: Matchers, user: User, *, joins: bool = True
) -> UploadReview:
    """Raises Invalid where the upload as a whole is past a limit, and then stores nothing.

    `unsent` names the files that the browser saw are no images, and with a closing slash the folders that it skipped.
    """
    if sum(bool(SPRITES.names.search(name)) for name in bundle.sizes) > MOST_IMAGES:
        raise Invalid(_("Upload at most %(count)s images at a time.") % {"count": MOST_IMAGES})
    no_image, hidden = _("This is not a PNG, WebP, JPEG or GIF image."), _("Hidden folders are not searched.")
    refused = [(name, hidden if name.endswith("/") else no_image) for name in unsent if not is_litter(name)]
    refused += [(name, no_image) for name in bundle.sizes if not (medium_named(name) or ATLAS_NAME.search(name))]
    sprites = read_sprites(bundle, sprites_in(bundle, matchers, refused, joins=joins), refused)
    rows = [UploadRow(sprite.files.name, sprite.png.hash, sprite=sprite) for sprite in sprites]
    sounds = read_sounds(bundle, refused)
    for name, sound in sounds.items():
        readings = [name, *bundle.other_readings.get(name, ())]
        rows.append(UploadRow(next(filter(matchers[SOUNDS].candidates, readings), name), sound.hash))
    _propose_targets(rows, matchers)
    find_places(draft, rows)
    pngs = [png for sprite in sprites for png in (sprite.png, sprite.uncut) if png]
    store_uploads([*pngs, *sounds.values()], user)
    return UploadReview(sorted(rows, key=lambda row: bool(row.target)), sorted(refused))


def _propose_targets(rows: list[UploadRow], matchers: Matchers) -> None:
    takers: dict[str, str] = {}
    for row in rows:
        match matchers[row.medium].candidates(row.file):
            case []:
                row.remark = _("No record has this name.")
            case [key] if key in takers:
                row.remark = _("%(file)s already goes to %(place)s.") % {"file": takers[key], "place": key}
            case [key]:
                row.target, takers[key] = key, row.file
            case keys:
                row.remark = _fits_several(keys)


def apply(draft: Draft, reviewed: UploadReview, user: User) -> int | None:
    """How many places changed; or None, with a remark on each row at fault, where nothing was written."""
    rows = [row for row in reviewed.rows if row.target]
    find_places(draft, rows)
    claims = Counter(row.place.key for row in rows if row.place)
    by_record: dict[tuple[str, str], dict[str, UploadRow]] = defaultdict(dict)
    for row in rows:
        if row.place and claims[row.place.key] > 1:
            row.remark = _("Another file goes to the same place.")
        elif row.place:
            by_record[row.place.slot.kind, row.place.entry["uid"]][row.place.slot.field] = row
    if any(row.remark for row in rows):
        return None
    changes = [
        Change(kind, {field: row.digest for field, row in fields.items()}, uid)
        for (kind, uid), fields in by_record.items()
    ]
    try:
        written = write(draft, user, changes, Origin.ART)
    except Refused as refusal:
        groups = list(by_record.values())
        for problem in refusal.problems:
            for row in groups[problem.index].values():
                row.remark = problem.message
        return None
    return sum(len(outcome.before) for outcome in written.outcomes)
