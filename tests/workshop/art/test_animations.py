import struct
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from tests.images import AS_SAVED, RAINBOW, animated, encoded, opened, played, square, strip, with_margins
from workshop.art import read_image
from workshop.art.animations import Animation
from workshop.art.chunks import chunk
from workshop.art.cutting import ProposedCut, propose_cut
from workshop.art.images import Png, decode, first_frame, read_animation
from workshop.art.layouts import CHUNK, Fit
from workshop.specs import Invalid

MOVING_FORMATS = ["GIF", "PNG", "WEBP"]
CLEAR = (0, 0, 0, 0)


def blinking(count, side, image_format):
    """Small as a file, whatever it unpacks to."""
    frames = [Image.new("L", (side, side), shade) for shade in (0, 255)]
    later = [frames[number % 2] for number in range(1, count)]
    return encoded(frames[0], image_format, save_all=True, append_images=later, lossless=True, method=0)


@pytest.mark.parametrize("image_format", MOVING_FORMATS)
def test_every_frame_is_kept_with_its_time(image_format):
    png = read_image(animated(image_format))
    assert played(png.data) == list(zip(RAINBOW, (50, 120, 300), strict=True))
    assert (png.width, png.height) == opened(first_frame(png.data)).size == (8, 8)
    assert read_image(png.data) == png


def test_a_frame_without_a_time_shows_as_long_as_in_a_browser():
    assert read_image(animated(times=(0, 0, 20))).layout.times == (100, 100, 20)


def test_an_apng_blends_disposes_and_hides_its_default_image_as_the_standard_says():
    colours = ["white", (255, 0, 0, 128), (0, 0, 255, 128), (0, 255, 0, 128), (9, 9, 9, 0)]
    default, *frames = (Image.new("RGBA", (2, 2), colour) for colour in colours)
    options = {"default_image": True, "blend": [1, 1, 1, 1], "disposal": [0, 2, 1, 0], "duration": 40}
    shown = [colour for colour, _ms in played(encoded(default, save_all=True, append_images=frames, **options))]
    assert shown == [(255, 0, 0, 128), (85, 0, 170, 192), (85, 170, 0, 192), CLEAR]


def test_a_cameras_second_picture_is_no_frame():
    photo = Image.new("RGB", (8, 8))
    assert read_image(encoded(photo, "MPO", save_all=True, append_images=[photo])).layout.is_plain


@pytest.mark.parametrize("image_format", MOVING_FORMATS)
def test_the_limits_on_frames(image_format):
    assert len(read_image(blinking(256, 2, image_format)).layout.times) == 256
    with pytest.raises(Invalid, match="at most 256 frames"):
        read_image(blinking(257, 2, image_format))


def test_a_small_file_that_unpacks_past_the_limit_is_refused():
    tiny = blinking(200, 1, "GIF")
    with pytest.raises(Invalid, match="4096 × 4096 pixels in all"):
        read_image(tiny[:6] + struct.pack("<HH", 3000, 3000) + tiny[10:])


@pytest.mark.parametrize("side", [4000, 9000])
def test_a_gif_whose_later_frame_claims_a_huge_size_is_refused(side):
    start, _descriptor, rest = animated().rpartition(b",\0\0\0\0\x08\0\x08\0")
    with pytest.raises(Invalid, match="4096 × 4096"):
        read_image(start + b",\0\0\0\0" + struct.pack("<HH", side, side) + rest)


def test_a_sheet_of_ours_may_be_longer_than_any_upload():
    png = Png.of_animation(Animation([Image.new("RGBA", (2100, 1400))] * 3, (10, 20, 30)))
    assert opened(png.data).height > 4096 and read_image(png.data) == png


@pytest.mark.parametrize("image_format", MOVING_FORMATS)
def test_an_animation_that_is_cut_off_is_refused(image_format):
    with pytest.raises(Invalid, match="cut off"):
        read_image(animated(image_format)[:-16])


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@given(st.sampled_from([*map(animated, MOVING_FORMATS), read_image(animated()).data]), st.data())
def test_a_damaged_animation_is_read_or_refused(whole, chance):
    data = bytearray(whole)
    for position, byte in chance.draw(
        st.dictionaries(st.integers(24, len(data) - 1), st.integers(0, 255), max_size=3)
    ).items():
        data[position] = byte
    try:
        png = read_image(bytes(data))
    except Invalid:
        return
    assert opened(png.data).size == png.layout.sheet_size


@pytest.mark.parametrize(
    "body",
    [b"<script>", b"odd", struct.pack(">9i", 4, 8, 2, 5000, 5000, 10_000, 1, 1, 1)],
)
def test_a_layout_that_is_not_ours_is_dropped(body):
    plain = square("red")
    assert read_image(plain[:33] + chunk(CHUNK, body) + plain[33:]) == read_image(plain)


def test_a_fit_changes_the_hash_and_not_the_pixels():
    still = read_animation(square("red"))
    fitted = Png.of_animation(replace(still, fit=Fit(0.25, 0.5, 2.0)))
    assert read_image(fitted.data).layout.fit == Fit(0.25, 0.5, 2.0)
    assert first_frame(fitted.data) == Png.of_animation(still).data != fitted.data


@pytest.mark.parametrize(
    ("name", "cut"),
    [
        ("sprites/enemy_sheet.webp", (8, 2, 16)),
        ("sprites/huge_sheet_giant.png", (8, 4, 32)),
        ("sprites/nonsquare_fx_strip.png", (6, 1, 5)),
        ("sprites/palette4bit_coin_strip.png", (4, 1, 4)),
        ("sprites/player.webp", (16, 2, 28)),
        ("sheets/16x16Deliveryman.png", (6, 1, 6)),
        ("sprites/margins_smoke.png", None),
        ("sprites/16bit_boot.png", None),
        ("cyber_top/assets/tops/default_top.png", None),
        ("cyber_top/assets/weapons/basic_blade.png", None),
    ],
)
def test_the_cut_that_is_proposed_for_real_files(samples, name, cut):
    assert propose_cut(decode((samples / name).read_bytes()), square=False) == (cut and ProposedCut(*cut))


def test_a_sheet_on_a_solid_background_or_without_gaps_is_still_seen():
    on_magenta = Image.alpha_composite(Image.new("RGBA", (48, 16), "magenta"), opened(strip()))
    assert propose_cut(on_magenta, square=False) == ProposedCut(3, 1, 3)
    tiles = Image.linear_gradient("L").resize((16, 64)).convert("RGBA")
    assert (propose_cut(tiles, square=True), propose_cut(tiles, square=False)) == (ProposedCut(1, 4, 4), None)


def test_four_separate_blades_are_one_picture():
    wheel = Image.new("RGBA", (32, 32))
    for corner in ((8, 8), (18, 8), (8, 18), (18, 18)):
        wheel.paste("red", (*corner, corner[0] + 6, corner[1] + 6))
    assert propose_cut(wheel, square=True) is None


def trimmed(data, *, square, **fit):
    return replace(read_animation(data), fit=Fit(**fit)).trimmed(square=square).frames[0]


def test_trimming():
    assert trimmed(with_margins(), square=False).size == (10, 4)
    assert trimmed(with_margins(), square=True).getbbox() == (0, 3, 10, 7)
    assert trimmed(square(CLEAR, 5), square=True).size == (5, 5)


def test_trimming_keeps_the_pivot_in_the_centre():
    data = (AS_SAVED / "hub-with-one-spike.png").read_bytes()
    assert trimmed(data, square=True).tobytes() == decode(data).crop((1, 1, 63, 63)).tobytes()
    assert trimmed(with_margins(), square=True, x=5 / 40, y=7 / 30).getbbox() == (10, 8, 20, 12)


def test_trimming_keeps_a_weapons_axis_at_half_its_height():
    axe = Image.new("RGBA", (40, 30))
    axe.paste("brown", (4, 14, 30, 16))
    axe.paste("grey", (24, 5, 30, 14))
    assert trimmed(encoded(axe), square=False).tobytes() == axe.crop((4, 5, 30, 25)).tobytes()


def test_trimming_keeps_what_any_frame_draws():
    frames = [Image.new("RGBA", (20, 20)) for _ in range(2)]
    frames[0].paste("red", (8, 8, 12, 12))
    frames[1].paste("red", (5, 8, 15, 12))
    result = Animation(frames, (30, 70)).trimmed(square=True)
    assert ([frame.getbbox() for frame in result.frames], result.times) == ([(3, 3, 7, 7), (0, 3, 10, 7)], (30, 70))
