"""Converts an image to sRGB from whatever it says its colours are, as Chromium does when it draws one."""

import io
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageCms

Floats = NDArray[np.float64]
Curve = Callable[[Floats], Floats]
"""From a stored sample, between 0 and 1, to light, where 1 is white."""

LEVELS = np.linspace(0, 1, 256)
ROWS_AT_A_TIME = 128
BRADFORD = np.array([[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]])
HDR_WHITE, HDR_PEAK = 203, 1000  # In nits.

# The x and y of white, red, green and blue, as in a cHRM chunk.
D65, ILLUMINANT_C = (0.3127, 0.3290), (0.310, 0.316)
SRGB = (*D65, 0.64, 0.33, 0.30, 0.60, 0.15, 0.06)
P3 = (0.68, 0.32, 0.265, 0.69, 0.15, 0.06)
# This and CURVES are keyed by the numbers in a cICP chunk, which ITU-T H.273 defines.
PRIMARIES = {
    1: SRGB,
    4: (*ILLUMINANT_C, 0.67, 0.33, 0.21, 0.71, 0.14, 0.08),
    5: (*D65, 0.64, 0.33, 0.29, 0.60, 0.15, 0.06),
    **dict.fromkeys((6, 7), (*D65, 0.63, 0.34, 0.31, 0.595, 0.155, 0.07)),
    8: (*ILLUMINANT_C, 0.681, 0.319, 0.243, 0.692, 0.145, 0.049),
    9: (*D65, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046),
    10: (1 / 3, 1 / 3, 1, 0, 0, 1, 0, 0),
    11: (0.314, 0.351, *P3),
    12: (*D65, *P3),
    22: (*D65, 0.63, 0.34, 0.295, 0.605, 0.155, 0.077),
}


def _power(exponent: float, white: float = 1) -> Curve:
    return lambda sample: white * sample**exponent


def _power_with_toe(exponent: float, offset: float, slope: float, knee: float) -> Curve:
    return lambda sample: np.where(sample < knee, sample / slope, ((sample + offset) / (1 + offset)) ** exponent)


def _perceptual_quantizer(sample: Floats) -> Floats:
    root = sample ** (1 / 78.84375)
    return 10_000 / HDR_WHITE * (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (16384 / 2610)


def _hybrid_log_gamma(sample: Floats) -> Floats:
    scene = np.where(sample <= 0.5, sample**2 / 3, (np.exp((sample - 0.55991073) / 0.17883277) + 0.28466892) / 12)
    return np.asarray(HDR_PEAK / HDR_WHITE * scene**1.2)


HDR_CURVES: dict[int, Curve] = {16: _perceptual_quantizer, 18: _hybrid_log_gamma}
SRGB_CURVE = _power_with_toe(2.4, 0.055, 12.92, 0.04045)
CURVES = {
    **dict.fromkeys((1, 6, 11, 14, 15), _power(2.4)),
    4: _power(2.2),
    5: _power(2.8),
    7: _power_with_toe(1 / 0.45, 0.1115, 4, 0.0913),
    8: _power(1),
    13: SRGB_CURVE,
    17: _power(2.6, 52.37 / 48),
    **HDR_CURVES,
}


def in_srgb(rgba: Image.Image, original: Image.Image, stated: Mapping[Any, Any]) -> Image.Image:
    """`rgba` holds the original's samples. `stated` is Pillow's `info`, with a PNG's cICP chunk as `cicp`.

    The first statement that can be used counts, in the order that the PNG standard gives.
    """
    match tuple(stated.get("cicp", ())):
        case (primaries, curve, 0, 1) if primaries in PRIMARIES and curve in CURVES:
            return _converted(rgba, CURVES[curve], PRIMARIES[primaries])
    if profile := stated.get("icc_profile"):
        with suppress(ImageCms.PyCMSError, OSError):
            return _through_profile(rgba, original, ImageCms.ImageCmsProfile(io.BytesIO(profile)))
    gamma, chromaticity = stated.get("gamma"), stated.get("chromaticity")
    if not gamma or "srgb" in stated or (chromaticity and not any(chromaticity)):
        return rgba
    # A gamma of about 1/2.2, with nothing beside it, is how old programs say sRGB.
    if chromaticity or abs(gamma * 2.2 - 1) > 0.05:
        with suppress(np.linalg.LinAlgError):
            return _converted(rgba, _power(1 / gamma), chromaticity or SRGB)
    return rgba


def _through_profile(rgba: Image.Image, original: Image.Image, profile: ImageCms.ImageCmsProfile) -> Image.Image:
    srgb = ImageCms.createProfile("sRGB")
    if profile.profile.xcolor_space == "GRAY" and Image.getmodebase(original.mode) == "L":
        # The library's fast way blurs the darkest greys, and there are only 256 to work out.
        exact = ImageCms.buildTransform(profile, srgb, "L", "RGB", flags=ImageCms.Flags.NOOPTIMIZE)
        greys = exact.apply(Image.frombytes("L", (256, 1), bytes(range(256)))).convert("L")
        result = rgba.convert("L").point(list(greys.tobytes())).convert("RGB")
    else:
        source = original if original.mode == "CMYK" else rgba
        result = ImageCms.buildTransform(profile, srgb, source.mode, "RGB").apply(source)
    result.putalpha(rgba.getchannel("A"))
    # Versions of the sRGB profile differ by rounding, which must not shift an artist's palette.
    return result if np.max(ImageChops.difference(result, rgba).getextrema()) > 1 else rgba


def _converted(rgba: Image.Image, curve: Curve, chromaticity: Sequence[float]) -> Image.Image:
    mixing = np.linalg.solve(_to_cones(SRGB), _to_cones(chromaticity))
    light_of, steps = curve(LEVELS), SRGB_CURVE((LEVELS[:-1] + LEVELS[1:]) / 2)
    pixels = np.array(rgba)
    for top in range(0, rgba.height, ROWS_AT_A_TIME):
        colours = pixels[top : top + ROWS_AT_A_TIME, :, :3]
        light = _tone_mapped(light_of[colours]) if curve in HDR_CURVES.values() else light_of[colours]
        colours[:] = np.searchsorted(steps, light @ mixing.T)
    return Image.fromarray(pixels)


def _tone_mapped(light: Floats) -> Floats:
    """White takes half the range, and highlights ease into the rest without changing hue."""
    excess = np.maximum(light.max(axis=2, keepdims=True) - 1, 0)
    eased = excess / (1 + excess * (1 - HDR_WHITE / (HDR_PEAK - HDR_WHITE)))
    return np.asarray(light / 2 * np.minimum(1 + eased, 2) / (1 + excess))


def _to_cones(chromaticity: Sequence[float]) -> Floats:
    """The matrix from RGB light to the eye's response, once the eye has adapted to this white."""
    x, y = np.reshape(chromaticity, (4, 2)).T
    white, primaries = np.hsplit(BRADFORD @ np.array([x, y, 1 - x - y]), [1])
    return np.asarray(primaries * np.linalg.solve(primaries, white).T / white)
