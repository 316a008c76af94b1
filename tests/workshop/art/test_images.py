import json
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms

from tests.images import AS_SAVED, encoded, opened, square, with_chunks
from workshop.art import read_image
from workshop.art.images import first_frame
from workshop.specs import Invalid

NOISE = Image.fromarray(np.random.default_rng(1).integers(0, 256, (48, 48, 3), np.uint8))
FORMATS = ["PNG", "WEBP", "JPEG", "GIF"]


def stored(data):
    image = opened(read_image(data).data)
    assert (image.format, image.mode) == ("PNG", "RGBA")
    return image


def claiming_size(width, height):
    data = square("red")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def test_every_pngsuite_image_keeps_its_samples_once_marked_as_srgb(samples):
    """The means take no account of gamma. A browser test checks the same images unmarked."""
    means = json.loads((samples / "pngsuite-means.json").read_text())
    assert len(means) == 161
    for name, expected in means.items():
        data = with_chunks((samples / "pngsuite" / f"{name}.png").read_bytes(), sRGB=b"\0")
        pixels = np.asarray(stored(data), float)
        pixels[..., :3] *= pixels[..., 3:] / 255
        assert pixels.mean(axis=(0, 1)) == pytest.approx(expected, abs=1), name


def test_every_sample_sprite_keeps_its_size_and_pixels(samples):
    for path in [*samples.glob("sprites/*"), *samples.glob("cyber_top/assets/*/*")]:
        source, result = Image.open(path), opened(first_frame(read_image(path.read_bytes()).data))
        if path.name.startswith("exif6"):
            source = source.rotate(-90, expand=True)
        assert result.size == source.size, path.name
        assert np.abs(np.asarray(result, int) - np.asarray(source.convert("RGBA"))).mean() < 4, path.name


def test_palette_transparency_gives_clear_corners():
    image = Image.new("P", (3, 3))
    image.putpalette([255, 0, 255, 0, 200, 0])
    image.putpixel((1, 1), 1)
    result = stored(encoded(image, transparency=0))
    assert (result.getpixel((0, 0))[3], result.getpixel((1, 1))) == (0, (0, 200, 0, 255))


def test_16_bit_mid_grey_stays_mid_grey():
    assert stored(encoded(Image.new("I;16", (2, 2), 0x8000))).getpixel((0, 0)) == (128, 128, 128, 255)


def test_a_rotated_jpeg_comes_out_upright_and_without_its_metadata():
    image, exif = Image.new("RGB", (32, 16), "white"), Image.Exif()
    image.paste("black", (0, 0, 16, 16))
    exif[0x0112], exif[0x013B] = 6, "the artist"
    result = stored(encoded(image, "JPEG", exif=exif))
    assert result.size == (16, 32)
    assert result.getpixel((8, 4))[0] < 9 and result.getpixel((8, 28))[0] > 246
    assert not result.info


def test_a_cmyk_jpeg_keeps_its_colour():
    cyan = Image.new("CMYK", (8, 8), (255, 0, 0, 0))
    assert stored(encoded(cyan, "JPEG")).getpixel((0, 0)) == pytest.approx((0, 255, 255, 255), abs=2)


def test_a_colour_profile_is_applied_and_a_broken_one_ignored():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    image = Image.new("RGBA", (2, 2), (255, 0, 0, 99))
    assert stored(encoded(image, icc_profile=swapped)).getpixel((0, 0)) == pytest.approx((0, 0, 255, 99), abs=2)
    assert stored(encoded(image, icc_profile=b"nonsense")).getpixel((0, 0)) == (255, 0, 0, 99)


def test_a_linear_profile_counts_though_its_name_says_srgb():
    assert stored((AS_SAVED / "linear-srgb-profile.png").read_bytes()).getpixel((8, 8)) == (188, 188, 188, 255)


def test_ways_of_saying_srgb_leave_every_pixel_exact():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    plain = encoded(NOISE)
    for data in (
        encoded(NOISE, icc_profile=profile),
        with_chunks(plain, gAMA=(45455).to_bytes(4)),
        with_chunks(plain, cICP=bytes([1, 13, 0, 1])),
    ):
        assert read_image(data).hash == read_image(plain).hash


def test_a_stored_png_keeps_its_hash_whatever_compressed_it():
    data = encoded(NOISE.convert("RGBA"), compress_level=0)
    assert read_image(data).data == data
    assert b"<script>" not in read_image(data + b"<script>").data


@pytest.mark.parametrize("data", [b"", b"<svg xmlns='http://www.w3.org/2000/svg'/>", encoded(NOISE, "BMP")])
def test_other_types_are_refused(data):
    with pytest.raises(Invalid, match="not a PNG, WebP, JPEG or GIF"):
        read_image(data)


@pytest.mark.parametrize("image_format", FORMATS)
@pytest.mark.parametrize("share", [0.02, 0.5, 0.9])
def test_a_cut_off_file_is_refused(image_format, share):
    data = encoded(NOISE, image_format)
    with pytest.raises(Invalid, match="cut off"):
        read_image(data[: int(len(data) * share)])


@pytest.mark.parametrize("size", [(4097, 1), (1, 4097), (10_000, 10_000), (100_000, 100_000)])
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_too_many_pixels_are_refused_before_decoding(size):
    with pytest.raises(Invalid, match="4096 × 4096"):
        read_image(claiming_size(*size))


def test_the_limits_themselves():
    assert read_image(encoded(Image.new("L", (4096, 1)))).width == 4096
    assert read_image(square("red").ljust(10 * 2**20)).width == 8
    with pytest.raises(Invalid, match="10 MiB"):
        read_image(square("red").ljust(10 * 2**20 + 1))


@given(st.sampled_from(FORMATS), st.dictionaries(st.integers(0, 200), st.integers(0, 255), max_size=4))
def test_a_damaged_file_is_read_or_refused(image_format, damage):
    data = bytearray(encoded(NOISE, image_format))
    for position, byte in damage.items():
        data[position] = byte
    try:
        png = read_image(bytes(data))
    except Invalid:
        return
    assert opened(png.data).size == (png.width, png.height)
