"""Makes one sprite from the files that an artist has for it: an image, numbered frames, or a sheet with its JSON."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from django.utils.translation import gettext as _

from workshop.art.animations import Animation, TimedFrame
from workshop.art.atlases import atlas_json, in_number_order, read_atlas
from workshop.art.images import Png, decode_sheet, own_layout, read_animation, read_image
from workshop.art.layouts import check_extent
from workshop.specs import Invalid


class SourceFile(NamedTuple):
    name: str
    read: Callable[[], bytes]


class BadSourceFile(Invalid):
    def __init__(self, name: str, cause: str) -> None:
        super().__init__(f"{name}: {cause}")
        self.name, self.cause = name, cause


@contextmanager
def blaming(file: SourceFile) -> Iterator[None]:
    try:
        yield
    except BadSourceFile:
        raise
    except Invalid as error:
        raise BadSourceFile(file.name, str(error)) from None


def read_sprite(images: Sequence[SourceFile], atlas: SourceFile | None = None) -> Png:
    """Raises BadSourceFile."""
    with blaming(images[0]):
        if atlas and len(images) > 1:
            raise Invalid(_("A sheet's JSON goes with one image."))
        if atlas:
            return _cut_by(atlas, images[0])
        if len(images) == 1:
            return read_image(images[0].read())
        check_extent(len(images), 1, 1)
        return Png.of_animation(Animation.of(_frames_in(sorted(images, key=lambda file: in_number_order(file.name)))))


def _frames_in(files: Sequence[SourceFile]) -> Iterator[TimedFrame]:
    for file in files:
        with blaming(file):
            animation = read_animation(file.read())
            check_extent(len(files), *animation.frames[0].size)
        yield from zip(animation.frames, animation.times, strict=True)


def _cut_by(listing: SourceFile, image: SourceFile) -> Png:
    with blaming(listing):
        atlas = read_atlas(listing.read())
    data = image.read()
    layout = own_layout(data)
    # Our own pair keeps its hash, whichever version of zlib packed it.
    if layout and not layout.is_plain and read_atlas(atlas_json(layout, atlas.image_name)) == atlas:
        return read_image(data)
    sheet = decode_sheet(data)
    with blaming(listing):
        animation = atlas.cut_from(sheet)
    return Png.of_animation(animation)
