"""Small pictures and archives, made on the spot."""

import io
import zipfile
import zlib
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from workshop.art.images import read_animation

AS_SAVED = Path(__file__).parent / "workshop" / "art" / "as_saved"


def encoded(image, image_format="PNG", **options):
    buffer = io.BytesIO()
    image.save(buffer, image_format, **options)
    return buffer.getvalue()


def square(colour, side=8):
    return encoded(Image.new("RGBA", (side, side), colour))


def with_margins():
    """A red 10 × 4 bar in a clear 40 × 30 picture."""
    image = Image.new("RGBA", (40, 30))
    image.paste("red", (5, 5, 15, 9))
    return encoded(image)


def with_chunks(png, **chunks):
    """Puts them straight after the header."""
    named = [name.encode() + body for name, body in chunks.items()]
    framed = [(len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in named]
    return png[:33] + b"".join(framed) + png[33:]


def opened(data):
    return Image.open(io.BytesIO(data))


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def zipped_in(encoding, files):
    """With names in that encoding, and no flag to say so."""
    names = {f"{number}".ljust(len(name.encode(encoding)), "@"): name for number, name in enumerate(files)}
    data = zipped({stand_in: files[name] for stand_in, name in names.items()})
    for stand_in, name in names.items():
        data = data.replace(stand_in.encode(), name.encode(encoding))
    return data


def upload(name, data):
    return SimpleUploadedFile(name, data)


RAINBOW = [(255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)]


def animated(image_format="GIF", times=(50, 120, 300), side=8):
    """Red, green and blue."""
    first, *rest = (Image.new("RGBA", (side, side), colour) for colour in RAINBOW)
    return encoded(first, image_format, save_all=True, append_images=rest, duration=list(times), lossless=True)


def strip():
    """Red, green and blue blocks in three clear cells of 16 × 16."""
    image = Image.new("RGBA", (48, 16))
    for place, colour in enumerate(RAINBOW):
        image.paste(colour, (16 * place + 2, 2, 16 * place + 14, 14))
    return encoded(image)


def played(png):
    """The colour in the middle of each of a stored sprite's frames, with its time."""
    animation = read_animation(png)
    middles = [frame.getpixel((frame.width // 2, frame.height // 2)) for frame in animation.frames]
    return list(zip(middles, animation.times, strict=True))
