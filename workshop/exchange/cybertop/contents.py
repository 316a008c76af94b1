"""What an export to Cyber Top must bring along, and what the game will not take over."""

from collections.abc import Iterator, Mapping, Sequence

from django.utils.translation import gettext as _

from workshop.art import SLOTS
from workshop.art.layouts import USUAL_FIT
from workshop.art.media import SPRITES
from workshop.art.pictures import layout_of
from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import KINDS, Kind
from workshop.exchange.cybertop import layout
from workshop.exchange.cybertop.layout import BUILD, BUILT_IN_IDS, SLOT_NAMES, TUNING
from workshop.exchange.reading import listed, naming_any


def with_needed_parts(content: Mapping[Kind, list[Entry]], library: Library) -> dict[Kind, list[Entry]]:
    """The game crashes on a build whose part it lacks."""
    parts = {}
    for spec in BUILD.references if BUILD in content else ():
        if spec.name in layout.BUILD_PARTS and KINDS[spec.target] not in content:
            used = {build[spec.name] for build in content[BUILD]}
            parts[KINDS[spec.target]] = [part for part in library.every(spec.target) if part["id"] in used]
    return {**parts, **content}


def cybertop_caveats(kinds: Sequence[Kind], library: Library) -> list[str]:
    notes = list(_tuning_caveats(library)) if TUNING in kinds else []
    if not (kinds := [kind for kind in kinds if kind is not TUNING]):
        return notes
    if list(kinds) == [BUILD]:
        kinds = [*SLOT_NAMES, BUILD]
        notes.append(_("The parts that the builds use are exported with them."))
    notes += _record_caveats(kinds, library)
    notes += _sprite_caveats(kinds, library)
    notes.append(_("Fields that this format cannot hold: %s.") % ", ".join(_lost_fields(kinds)))
    if ignored := [name for name in layout.IGNORED_FIELDS if any(name in kind.specs for kind in kinds)]:
        notes.append(_("Cyber Top stores these fields but ignores them in battle: %s.") % ", ".join(ignored))
    if gone := [f"{kind.key}.{key}" for kind in kinds for key in BUILT_IN_IDS[kind] if not library.get(kind.key, key)]:
        note = _("Deleted or renamed here, but built into Cyber Top, so the game still has them: %s.")
        notes.append(note % ", ".join(gone))
    return notes


def _tuning_caveats(library: Library) -> Iterator[str]:
    yield _(
        "Cyber Top reads tuning.ron from cyber_top/ in the user's data directory, not from its own folder. Copy it to "
        "%(windows)s on Windows, %(mac)s on macOS or %(linux)s on Linux."
    ) % {
        "windows": "%APPDATA%\\cyber_top\\",
        "mac": "~/Library/Application Support/cyber_top/",
        "linux": "~/.local/share/cyber_top/",
    }
    yield _("tuning.ron holds only these of the tuning fields: %s.") % ", ".join(layout.SHARED_TUNING)
    yield from naming_any(
        _("Changed here, but fixed in Cyber Top, so its battles will differ: %s."),
        (
            f"tuning.{name}"
            for entry in library.every(TUNING.key)
            for name, spec in TUNING.specs.items()
            if spec.gameplay
            and spec.section.in_duels
            and name not in layout.SHARED_TUNING
            and entry[name] != spec.default
        ),
    )


def _record_caveats(kinds: Sequence[Kind], library: Library) -> Iterator[str]:
    records = {
        f"{kind.key}.{entry['id']}": entry
        for kind in kinds
        for entry in library.every(kind.key)
        if not entry.get("is_test")
    }
    yield from naming_any(
        _("Cyber Top's font has only ASCII, so it cannot show the names of these: %s."),
        (item for item, entry in records.items() if not entry["name"].isascii()),
    )
    yield from naming_any(
        _("These will fight without their traits: %s."),
        (item for item, entry in records.items() if entry.get("traits")),
    )
    yield from naming_any(
        _("Cyber Top has no spells, so these will fight without their deck: %s."),
        (item for item, entry in records.items() if entry.get("core_id") and entry.get("deck")),
    )


def _sprite_caveats(kinds: Sequence[Kind], library: Library) -> Iterator[str]:
    layouts = {
        f"{slot.kind}.{entry['id']}.{slot.field}": layout_of(entry[slot.field])
        for slot in SLOTS
        if slot.medium is SPRITES and KINDS[slot.kind] in kinds and KINDS[slot.kind] in SLOT_NAMES
        for entry in library.every(slot.kind)
        if entry[slot.field] and slot.spec.applies(entry)
    }
    if animated := [path for path, sheet in layouts.items() if sheet.is_animated]:
        yield _("Cyber Top plays no animations, so these get their first frame: %s.") % listed(animated)
    if fitted := [path for path, sheet in layouts.items() if sheet.fit != USUAL_FIT]:
        yield _("Cyber Top draws these without their pivot and scale: %s.") % listed(fitted)


def _lost_fields(kinds: Sequence[Kind]) -> list[str]:
    lost = [kind.specs.keys() - {*layout.travelling_fields(kind), "is_test"} for kind in kinds]
    names = []
    for kind, of_kind in zip(kinds, lost, strict=True):
        for name in filter(of_kind.__contains__, kind.specs):
            everywhere = all(name in other for each, other in zip(kinds, lost, strict=True) if name in each.specs)
            names.append(name if everywhere and sum(name in other for other in lost) > 1 else f"{kind.key}.{name}")
    return list(dict.fromkeys(names))
