"""The JSON that Aseprite and TexturePacker write beside a sheet, in either layout."""

import json
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import orjson
from django.utils.translation import gettext as _
from PIL import Image

from workshop.art.animations import Animation, TimedFrame
from workshop.art.layouts import Fit, SheetLayout, check_extent, frame_ms
from workshop.specs import Invalid
from workshop.specs.base import quoted

MOST_JSON_BYTES = 1024 * 1024


@dataclass(frozen=True)
class AtlasFrame:
    name: str
    box: tuple[int, int, int, int]
    """On the sheet, where a rotated frame lies turned a quarter clockwise."""
    is_rotated: bool
    offset: tuple[int, int]
    size: tuple[int, int]
    """Before it was trimmed."""
    ms: int


@dataclass(frozen=True)
class Atlas:
    frames: list[AtlasFrame]
    fit: Fit
    image_name: str

    def cut_from(self, sheet: Image.Image) -> Animation:
        return replace(Animation.of(self._timed(sheet)), fit=self.fit)

    def _timed(self, sheet: Image.Image) -> Iterator[TimedFrame]:
        for frame in self.frames:
            if frame.box[2] > sheet.width or frame.box[3] > sheet.height:
                message = _("Frame %(name)s lies outside the image, which is %(width)d × %(height)d pixels.")
                raise Invalid(message % {"name": quoted(frame.name), "width": sheet.width, "height": sheet.height})
            piece, whole = sheet.crop(frame.box), Image.new("RGBA", frame.size)
            whole.paste(piece.transpose(Image.Transpose.ROTATE_90) if frame.is_rotated else piece, frame.offset)
            yield whole, frame.ms


def in_number_order(name: str) -> list[str]:
    """A sort key that puts walk_2 before walk_10."""
    return [piece.zfill(20) if piece.isdecimal() else piece for piece in re.split(r"(\d+)", name.lower())]


def atlas_name(sheet: str) -> str:
    return posixpath.splitext(sheet)[0] + ".json"


def read_atlas(data: bytes) -> Atlas:
    """Raises Invalid."""
    document = _parsed(data)
    match document:
        case {"textures": [only]}:  # TexturePacker's form for Phaser.
            listing, meta = _member(only, "frames"), only
        case _:
            listing, meta = _member(document, "frames"), _member(document, "meta")
    if not listing or not isinstance(listing, dict | list):
        raise Invalid(_("This is not a sheet's JSON from Aseprite or TexturePacker: it lists no frames."))
    check_extent(len(listing), 1, 1)
    if isinstance(listing, list):
        named = [(str(_member(each, "filename") or number), each) for number, each in enumerate(listing, 1)]
    else:
        named = [(name.partition("\0")[0], each) for name, each in listing.items()]
    # Aseprite lists frames as they play, with their times. TexturePacker lists files by the alphabet.
    is_one_series = len({re.sub(r"\d+", "", name) for name, _each in named}) == 1
    if is_one_series and _member(named[0][1], "duration") is None:
        named.sort(key=lambda pair: in_number_order(pair[0]))
    frames = [_frame(name, each) for name, each in named]
    check_extent(len(frames), max(frame.size[0] for frame in frames), max(frame.size[1] for frame in frames))
    for left, top, right, bottom in (frame.box for frame in frames):
        check_extent(len(frames), right - left, bottom - top)
    return Atlas(frames, _fit(named[0][1], meta, frames[0].size), str(_member(meta, "image") or ""))


def atlas_json(layout: SheetLayout, image_name: str) -> bytes:
    """Aseprite's array layout, with TexturePacker's pivot."""
    size = {"w": layout.width, "h": layout.height}
    frames = [
        {
            "filename": str(number),
            "frame": {"x": frame["x"], "y": frame["y"], **size},
            "rotated": False,
            "trimmed": False,
            "spriteSourceSize": {"x": 0, "y": 0, **size},
            "sourceSize": size,
            "pivot": {"x": layout.fit.x, "y": layout.fit.y},
            "duration": frame["ms"],
        }
        for number, frame in enumerate(layout.frames)
    ]
    meta = {
        "app": "Spinforge",
        "image": image_name,
        "format": "RGBA8888",
        "size": dict(zip("wh", layout.sheet_size, strict=True)),
        "scale": "1",
        "fitScale": layout.fit.scale,
    }
    return orjson.dumps({"frames": frames, "meta": meta}, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def _parsed(data: bytes) -> Any:
    if len(data) > MOST_JSON_BYTES:
        raise Invalid(_("A sheet's JSON may be at most 1 MiB."))
    try:
        return json.loads(data.decode(json.detect_encoding(data), "replace"), object_pairs_hook=_keeping_repeats)
    except json.JSONDecodeError as error:
        message = _("The JSON is broken at line %(line)d, column %(column)d.")
        raise Invalid(message % {"line": error.lineno, "column": error.colno}) from None
    except (ValueError, RecursionError):
        raise Invalid(_("This is not a sheet's JSON from Aseprite or TexturePacker: it lists no frames.")) from None


def _keeping_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Aseprite gives frames one name if its name format has no frame number."""
    kept: dict[str, Any] = {}
    for place, (name, value) in enumerate(pairs):
        kept[f"{name}\0{place}" if name in kept else name] = value
    return kept


def _member(holder: Any, name: str) -> Any:
    return holder.get(name) if isinstance(holder, dict) else None


def _numbers(holder: Any, names: str | list[str]) -> list[float] | None:
    values = [_member(holder, name) for name in names]
    return values if all(type(value) in (int, float) and abs(value) < 1e9 for value in values) else None


def _frame(name: str, stated: Any) -> AtlasFrame:
    def read(key: str, names: str, otherwise: list[int] | None = None, least: int = 0) -> list[int]:
        if otherwise and key not in stated:
            return otherwise
        values = _numbers(_member(stated, key), names)
        if values is None or not all(least <= value for value in values):
            raise Invalid(_("Frame %(name)s has no usable %(key)s.") % {"name": quoted(name), "key": quoted(key)})
        return list(map(round, values))

    x, y, width, height = read("frame", "xywh")
    left, top = read("spriteSourceSize", "xy", [0, 0], least=-(10**9))
    whole_width, whole_height = read("sourceSize", "wh", [max(1, width), max(1, height)], least=1)
    if is_rotated := bool(stated.get("rotated")):
        width, height = height, width
    [ms] = _numbers(stated, ["duration"]) or [0]
    box = (x, y, x + width, y + height)
    return AtlasFrame(name, box, is_rotated, (left, top), (whole_width, whole_height), frame_ms(max(0, ms)))


def _fit(first: Any, meta: Any, size: tuple[int, int]) -> Fit:
    x, y = _numbers(_member(first, "pivot") or _member(first, "anchor"), "xy") or (0.5, 0.5)
    match _member(meta, "slices"):
        case [{"keys": [{"bounds": bounds, "pivot": pivot}, *_later]}, *_others]:
            if (corner := _numbers(bounds, "xy")) and (within := _numbers(pivot, "xy")):
                x, y = ((start + more) / side for start, more, side in zip(corner, within, size, strict=True))
    [scale] = _numbers(meta, ["fitScale"]) or [1]
    return Fit.nearest(x, y, scale)
