"""A sprite's decoded frames, and what an artist can do to them. A still is an animation of one frame."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from PIL import Image

from workshop.art.layouts import LONGEST_SIDE, USUAL_FIT, USUAL_MS, Fit, SheetLayout, check_extent
from workshop.specs import Invalid

TimedFrame = tuple[Image.Image, int]


@dataclass(frozen=True)
class Animation:
    frames: Sequence[Image.Image]
    """RGBA, and all of one size."""
    times: tuple[int, ...]
    fit: Fit = USUAL_FIT

    @classmethod
    def of(cls, timed: Iterable[TimedFrame]) -> "Animation":
        """Stops reading at the first frame past a limit. Smaller frames are centred on the largest."""
        frames: list[Image.Image] = []
        times, width, height = [], 0, 0
        for frame, ms in timed:
            width, height = max(width, frame.width), max(height, frame.height)
            check_extent(len(frames) + 1, width, height)
            frames.append(frame)
            times.append(ms)
        for place, frame in enumerate(frames):
            if frame.size != (width, height):
                left, top = (frame.width - width) // 2, (frame.height - height) // 2
                frames[place] = frame.crop((left, top, left + width, top + height))
        return cls(frames, tuple(times))

    @classmethod
    def on_sheet(cls, sheet: Image.Image, layout: SheetLayout) -> "Animation":
        return cls([sheet.crop(box) for box in layout.boxes], layout.times, layout.fit)

    @property
    def layout(self) -> SheetLayout:
        """As near a square as it can be, since graphics cards limit a texture's sides."""
        (width, height), count = self.frames[0].size, len(self.frames)
        columns = min(count, LONGEST_SIDE // width, math.ceil(math.sqrt(count * height / width)))
        return SheetLayout(width, height, self.times if count > 1 else (USUAL_MS,), columns, self.fit)

    def sheet(self) -> Image.Image:
        if len(self.frames) == 1:
            return self.frames[0]
        layout = self.layout
        sheet = Image.new("RGBA", layout.sheet_size)
        for frame, box in zip(self.frames, layout.boxes, strict=True):
            sheet.paste(frame, box)
        return sheet

    def cut(self, columns: int, rows: int, first: int = 1, last: int | None = None) -> "Animation":
        """The first frame as a grid, of which the cells from `first` to `last` are kept."""
        sheet = self.frames[0]
        width, height = sheet.width // columns, sheet.height // rows
        if not (width and height):
            raise Invalid(_("The image has too few pixels for so many columns or rows."))
        cells = (divmod(place, columns) for place in _span(columns * rows, first, last))
        corners = ((x * sheet.width // columns, y * sheet.height // rows) for y, x in cells)
        return Animation.of((sheet.crop((x, y, x + width, y + height)), USUAL_MS) for x, y in corners)

    def excerpt(self, first: int = 1, last: int | None = None) -> "Animation":
        span = _span(len(self.frames), first, last)
        return replace(self, frames=self.frames[span.start : span.stop], times=self.times[span.start : span.stop])

    def trimmed(self, *, square: bool) -> "Animation":
        """Without the margins that are clear in every frame, but for those that keep it square and its pivot, or a
        weapon's axis, in the middle. A drawing that lies wholly to one side has no pivot there, and is centred.
        """
        width, height = self.frames[0].size
        drawn = [box for frame in self.frames if (box := frame.getbbox())] or [(0, 0, width, height)]
        lefts, tops, rights, bottoms = zip(*drawn, strict=True)
        left, top, right, bottom = min(lefts), min(tops), max(rights), max(bottoms)
        twice_x, twice_y = round(2 * self.fit.x * width), round(2 * self.fit.y * height)
        if top <= twice_y / 2 <= bottom and (not square or left <= twice_x / 2 <= right):
            top, bottom = min(top, twice_y - bottom), max(bottom, twice_y - top)
            if square:
                left, right = min(left, twice_x - right), max(right, twice_x - left)
        if square:
            side = max(right - left, bottom - top)
            left, top = left + (right - left - side) // 2, top + (bottom - top - side) // 2
            right, bottom = left + side, top + side
        check_extent(len(self.frames), right - left, bottom - top)
        return Animation([frame.crop((left, top, right, bottom)) for frame in self.frames], self.times)


def _span(count: int, first: int, last: int | None) -> range:
    """The places of frames that are numbered from 1."""
    if not 1 <= first <= (last or count) <= count:
        raise Invalid(_("The frames to keep must lie in order between 1 and %(count)d.") % {"count": count})
    return range(first - 1, last or count)
