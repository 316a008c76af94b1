"""Small pictures and archives, made on the spot."""

import io
import zipfile

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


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


def opened(data):
    return Image.open(io.BytesIO(data))


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def upload(name, data):
    return SimpleUploadedFile(name, data)
