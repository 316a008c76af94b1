"""How a kind's fields look as columns, and its values as the text of cells."""

from operator import itemgetter
from typing import Any

from django.utils.translation import gettext as _

from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import Kind
from workshop.exchange.sheets.cells import may_be_empty
from workshop.specs import Angle, Choice, Flag, Invalid, Number, Placements, Ref, Spec, StatusRef, UploadHash, Whole
from workshop.specs.numbers import read_number
from workshop.specs.references import with_statuses
from workshop.store.draft import Draft
from workshop.store.renames import with_present_ids


def grid_specs(library: Library, kind: Kind) -> list[Spec]:
    """Pictures and painted maps have editors of their own."""
    statuses = library.every("status")
    return [
        with_statuses(spec, statuses) for spec in kind.specs.values() if not isinstance(spec, UploadHash | Placements)
    ]


def cell_text(spec: Spec, value: Any) -> str:
    if isinstance(spec, Angle | StatusRef) or (isinstance(spec, Choice) and value is not None):
        return spec.shown(value)
    return spec.as_text(value)


def cell_value(spec: Spec, text: str) -> Any:
    """The grid shows degrees and exported sheets hold radians, so a bare angle that could be either is refused."""
    if isinstance(spec, Angle):
        try:
            number = read_number(text)
        except Invalid:
            return spec.parse(text)
        if 0 < number <= spec.high:
            raise Invalid(_("Write %(number)s° for degrees or %(number)srad for radians.") % {"number": text.strip()})
        return spec.parse(f"{text}°")
    return spec.parse(text)


def rows_of(specs: list[Spec], versioned: list[Entry]) -> list[list[Any]]:
    return _rows(specs, versioned, [entry["version"] for entry in versioned])


def every_row(draft: Draft, kind: Kind) -> list[list[Any]]:
    """Only the versions come from the database, since the draft keeps whole kinds."""
    found, by_id = draft.at_one_moment(lambda: (draft.select(kind, ["version"]), draft.every(kind.key)))
    versions, entries = dict(map(itemgetter("uid", "version"), found)), sorted(by_id, key=lambda e: e["id"].lower())
    return _rows(grid_specs(draft, kind), entries, [versions[entry["uid"]] for entry in entries])


def _rows(specs: list[Spec], entries: list[Entry], versions: list[int]) -> list[list[Any]]:
    """Each as its uid, its version and then its cells."""
    columns = [[entry["uid"] for entry in entries], versions]
    for spec in specs:
        values = [entry[spec.name] for entry in entries]
        keys = list(map(repr, values)) if isinstance(spec.default, list) else values
        texts = {key: cell_text(spec, value) for key, value in dict(zip(keys, values, strict=True)).items()}
        columns.append([texts[key] for key in keys])
    return [list(row) for row in zip(*columns, strict=True)]


def columns_of(library: Library, kind: Kind, *, designer: bool) -> list[dict[str, Any]]:
    defaults = with_present_ids(library, kind, kind.defaults)
    return [_column(kind, spec, defaults[spec.name], designer=designer) for spec in grid_specs(library, kind)]


def _column(kind: Kind, spec: Spec, default: Any, *, designer: bool) -> dict[str, Any]:
    return {
        "name": spec.name,
        "label": str(spec.label),
        "section": str(spec.section.label),
        "unit": "°" if isinstance(spec, Angle) else str(spec.unit),
        "help": str(spec.help),
        "range": spec.range if isinstance(spec, Number) else "",
        "numeric": isinstance(spec, Number),
        "whole": isinstance(spec, Whole),
        "blank": cell_text(spec, default),
        "clearable": may_be_empty(spec),
        "options": _options(spec),
        "target": spec.target if isinstance(spec, Ref) and not isinstance(spec, StatusRef) else None,
        "when": {
            name: [cell_text(kind.specs[name], key) if isinstance(kind.specs[name], Choice) else key for key in allowed]
            for name, allowed in spec.conditions.items()
        },
        "locked": not (designer or spec.section.art),
    }


def _options(spec: Spec) -> list[str]:
    if isinstance(spec, Choice):
        return [*([""] if spec.default is None else []), *spec.reader.labels.values()]
    if isinstance(spec, StatusRef):
        return list(spec.names.labels.values())
    return [spec.as_text(True), spec.as_text(False)] if isinstance(spec, Flag) else []
