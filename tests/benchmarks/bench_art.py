"""How soon a batch of sprites reaches its review, and how soon and cheaply an oversized file is refused."""

import io
import json
import resource
import struct
import time

import numpy as np
from PIL import Image, ImageDraw

from tests.benchmarks.harness import client_as, new_home, report

COUNT, FRAMES = 200, 8


def drawing(seed, side):
    """A grainy disc, which packs about as badly as painted art."""
    grain = np.random.default_rng(seed).integers(0, 32, (side, side, 3), np.uint8)
    image = Image.fromarray(grain + np.linspace(0, 220, side, dtype=np.uint8)[:, None])
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).ellipse((2, 2, side - 3, side - 3), 255)
    return Image.composite(image.convert("RGBA"), Image.new("RGBA", (side, side)), mask)


def encoded(image, image_format="PNG", **options):
    buffer = io.BytesIO()
    image.save(buffer, image_format, **options)
    return buffer.getvalue()


def still(number, side):
    """With metadata, as paint programs save it, so that it must be packed again."""
    return {".png": encoded(drawing(number, side), dpi=(72, 72))}


def gif(number, side):
    first, *rest = (drawing((number, frame), side) for frame in range(FRAMES))
    return {".gif": encoded(first, "GIF", save_all=True, append_images=rest, duration=80, disposal=2)}


def strip(number, side):
    sheet = np.hstack([drawing((number, frame), side) for frame in range(FRAMES)])
    return {".png": encoded(Image.fromarray(sheet), dpi=(72, 72))}


def sheet_with_json(number, side):
    frames = [{"frame": {"x": side * place, "y": 0, "w": side, "h": side}, "duration": 80} for place in range(FRAMES)]
    return {**strip(number + COUNT, side), ".json": json.dumps({"frames": frames}).encode()}


def numbered_files(number, side):
    return {f"_{frame}.png": still((number + 2 * COUNT, frame), side)[".png"] for frame in range(4)}


def timed(name, action, at_most):
    wall, processor = time.perf_counter(), time.process_time()
    response = action()
    wall, processor = time.perf_counter() - wall, time.process_time() - processor
    report(name, wall, "s", at_most=at_most)
    report("  of which processor time", processor, "s")
    return response


def main():
    new_home()
    from django.core.files.uploadedfile import SimpleUploadedFile

    from workshop.models import Origin
    from workshop.store.draft import Draft
    from workshop.store.writing import Change, write

    write(Draft(), None, [Change("enemy", {"id": f"foe{number}x"}) for number in range(COUNT)], Origin.API)
    client = client_as("artist")
    client.get("/workshop/art/")

    dots = [Image.new("L", (1, 1), 255 * (number % 2)) for number in range(250)]
    tiny = encoded(dots[0], "GIF", save_all=True, append_images=dots[1:])
    bomb = SimpleUploadedFile("bomb.gif", tiny[:6] + struct.pack("<HH", 4096, 4096) + tiny[10:])
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    refusal = timed("refusing a GIF of 250 frames of 4,096²", lambda: client.post("/api/v1/sprites", {"file": bomb}), 1)
    assert refusal.status_code == 422
    report("  memory that it added", (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024, "MB")

    for make, side in ((still, 128), (still, 256), (gif, 64), (strip, 64), (sheet_with_json, 64), (numbered_files, 64)):
        files = [
            SimpleUploadedFile(f"foe{number}x{ending}", data)
            for number in range(COUNT)
            for ending, data in make(number, side).items()
        ]
        name = f"review of {COUNT} sprites of {side}²: {make.__name__.replace('_', ' ')}"
        response = timed(name, lambda files=files: client.post("/workshop/art/batch/", {"files": files}), 3)
        assert f"Matched {COUNT} of {COUNT}" in response.text


if __name__ == "__main__":
    main()
