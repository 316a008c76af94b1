"""An upload keeps the colours that Chromium draws for it."""

import base64
import struct

import numpy as np
from PIL import Image

from tests.images import AS_SAVED, encoded, opened, with_chunks
from workshop.art import read_image
from workshop.art.colour_spaces import HDR_CURVES

DRAWN = """(files) => Promise.all(files.map(async (file) => {
  const image = Object.assign(new Image(), { src: `data:image/png;base64,${file}` });
  await image.decode();
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height).data.join();
}))"""
COLOURS = Image.fromarray(np.random.default_rng(1).integers(0, 256, (16, 16, 3), np.uint8))
GREYS = Image.frombytes("L", (16, 16), bytes(range(256)))
ADOBE = struct.pack(">8I", 31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000)
PROPHOTO = struct.pack(">8I", 34570, 35850, 73470, 26530, 15960, 84040, 3660, 10)


def differing(page, files):
    """The names of those that are stored more than two levels away from what the browser draws."""
    drawn = page.evaluate(DRAWN, [base64.b64encode(data).decode() for data in files.values()])
    names = []
    for (name, data), text in zip(files.items(), drawn, strict=True):
        both = np.array([text.split(","), np.ravel(opened(read_image(data).data))], float).reshape(2, -1, 4)
        both[..., :3] *= both[..., 3:] / 255
        if np.abs(both[0] - both[1]).max() > 2:
            names.append(name)
    return names


def test_every_way_of_stating_colours(page):
    linear = opened((AS_SAVED / "linear-srgb-profile.png").read_bytes()).info["icc_profile"]
    grey = linear.replace(b"RGB XYZ", b"GRAYXYZ").replace(b"rTRC", b"kTRC")
    plain, profiled, gamma_one = encoded(COLOURS), encoded(COLOURS, icc_profile=linear), (100_000).to_bytes(4)
    files = {
        "profile": profiled,
        "profile, palette": encoded(COLOURS.quantize(), icc_profile=linear),
        "profile, WebP": encoded(COLOURS, "WEBP", icc_profile=linear, lossless=True),
        "profile, grey": encoded(GREYS, icc_profile=linear),
        "grey profile": encoded(GREYS.convert("LA"), icc_profile=grey),
        "grey profile, JPEG": encoded(Image.new("L", (8, 8), 128), "JPEG", icc_profile=grey),
        "grey profile on colours": encoded(COLOURS, icc_profile=grey),
        "cHRM alone": with_chunks(plain, cHRM=ADOBE),
        "cHRM": with_chunks(plain, cHRM=ADOBE, gAMA=(45455).to_bytes(4)),
        "cHRM, other white": with_chunks(plain, cHRM=PROPHOTO, gAMA=(55556).to_bytes(4)),
        "cHRM of zeros": with_chunks(plain, cHRM=bytes(32), gAMA=gamma_one),
        "sRGB before gAMA": with_chunks(plain, sRGB=b"\0", gAMA=gamma_one),
        "profile before sRGB": with_chunks(profiled, sRGB=b"\0"),
        "broken profile, gAMA": with_chunks(encoded(COLOURS, icc_profile=b"nonsense"), gAMA=gamma_one),
        "narrow range": with_chunks(plain, cICP=bytes([1, 8, 0, 0])),
    }
    for gamma in (0, 43_000, 45_455, 47_000, 55_556, 100_000):
        files[f"gAMA {gamma}"] = with_chunks(plain, gAMA=gamma.to_bytes(4))
    for number in range(24):
        files[f"primaries {number}"] = with_chunks(profiled, cICP=bytes([number, 13, 0, 1]))
        image = encoded(GREYS.point(lambda level: level // 2)) if number in HDR_CURVES else plain
        files[f"curve {number}"] = with_chunks(image, cICP=bytes([1, number, 0, 1]))
    assert differing(page, files) == []


def test_every_pngsuite_image(page, samples):
    files = {path.name: path.read_bytes() for path in samples.glob("pngsuite/*.png")}
    assert (len(files), differing(page, files)) == (161, [])
