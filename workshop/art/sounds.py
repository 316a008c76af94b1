"""Turns an uploaded sound into Ogg Vorbis, in mono or stereo and at its own sample rate."""

import hashlib
import io
import re
import zlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from django.urls import reverse
from django.utils.translation import gettext as _
from numpy.typing import NDArray
from soundfile import SoundFile, SoundFileError

from workshop.art.images import MIB
from workshop.art.mp3_length import with_ample_length
from workshop.art.ogg_pages import CAPTURE, FLAGS, LAST_PAGE, SERIAL, whole_pages, with_serial
from workshop.specs import Invalid

MOST_SOUND_BYTES = 10 * MIB
MOST_SECONDS = 30
RATES = range(4000, 192_001)
MOST_CHANNELS = 8
SIGNATURE = re.compile(rb"(RIFF|RF64)....WAVE|fLaC|OggS|ID3|\0*\xff[\xe0-\xff]", re.DOTALL)
FORMATS = ("WAV", "WAVEX", "RF64", "FLAC", "OGG", "MP3")
# Frames decoded or encoded at a time. The encoder holds a block on the stack.
BLOCK = 16384
# The seconds of silence that an MP3 encoder may add.
MP3_PADDING = 0.2
# A program that writes to a pipe cannot go back to fill in the length, and states one from here up.
UNSTATED_BYTES, UNSTATED_FRAMES = 0x7FFF0000, 2**62

Samples = NDArray[np.float32]


@dataclass(frozen=True)
class Ogg:
    data: bytes
    seconds: float

    @cached_property
    def hash(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


class _ReadThrough(SoundFile):  # type: ignore[misc]
    """The library seeks after each read, which fails where a file does not state its length."""

    def seekable(self) -> bool:
        return False


def sound_url(digest: str) -> str:
    return reverse("sound", args=[digest])


def check_sound_size(size: int) -> None:
    if size > MOST_SOUND_BYTES:
        raise Invalid(_("A sound may be at most %(size)s MiB.") % {"size": MOST_SOUND_BYTES // MIB})


def read_sound(data: bytes) -> Ogg:
    """Raises Invalid. Ogg Vorbis comes back unchanged, so a sound loses nothing and keeps its hash on any machine."""
    check_sound_size(len(data))
    if not SIGNATURE.match(data):
        raise _unknown_format()
    if data.startswith(CAPTURE):
        data = _only_stream(data)
    elif data.startswith(b"RIFF") and len(data) + 1 < int.from_bytes(data[4:8], "little") < UNSTATED_BYTES:
        raise _damaged()
    try:
        with _ReadThrough(io.BytesIO(data)) as file:
            _check_header(file)
        overstated = with_ample_length(data) if file.subtype == "MPEG_LAYER_III" else None
        with _ReadThrough(io.BytesIO(overstated or data)) as file:
            blocks = _decoded(file)
    except SoundFileError:
        raise _damaged() from None
    frames = sum(map(len, blocks))
    is_stated = not overstated and file.frames < UNSTATED_FRAMES
    if is_stated and frames < min(file.frames, MOST_SECONDS * file.samplerate) - MP3_PADDING * file.samplerate:
        raise _damaged()
    if not frames:
        raise Invalid(_("The file holds no sound."))
    is_kept = file.subtype == "VORBIS" and file.channels <= 2
    return Ogg(data if is_kept else _encoded(blocks, file.samplerate), frames / file.samplerate)


def _unknown_format() -> Invalid:
    return Invalid(_("This is not a WAV, MP3, FLAC or Ogg sound."))


def _damaged() -> Invalid:
    return Invalid(_("The sound is damaged or cut off."))


def _too_long() -> Invalid:
    return Invalid(_("A sound may be at most %(seconds)d seconds long.") % {"seconds": MOST_SECONDS})


def _only_stream(data: bytes) -> bytes:
    """Without whatever follows its last page. The decoder would skip a damaged page or a second stream in silence."""
    pages = list(whole_pages(data))
    if len({page[SERIAL] for page in pages}) > 1 or any(page[FLAGS] & LAST_PAGE for page in pages[:-1]):
        raise Invalid(_("This Ogg file holds several streams. Save just the sound."))
    if not pages or not pages[-1][FLAGS] & LAST_PAGE:
        raise _damaged()
    if not re.search(b"\x01vorbis|OpusHead", pages[0]):
        raise Invalid(_("This Ogg file holds neither Vorbis nor Opus. Save it as one of those."))
    return b"".join(pages)


def _check_header(file: SoundFile) -> None:
    if file.format not in FORMATS:
        raise _unknown_format()
    if file.samplerate not in RATES or file.channels > MOST_CHANNELS:
        message = _("A sound may have at most %(channels)d channels, at %(low)d to %(high)d kHz.")
        raise Invalid(message % {"channels": MOST_CHANNELS, "low": RATES[0] // 1000, "high": RATES[-1] // 1000})
    if file.format != "MP3" and MOST_SECONDS * file.samplerate < file.frames < UNSTATED_FRAMES:
        raise _too_long()


def _decoded(file: SoundFile) -> list[Samples]:
    """Stops at the limit whatever the header says, which caps both time and memory."""
    most = MOST_SECONDS * file.samplerate
    padding = MP3_PADDING * file.samplerate if file.format == "MP3" else 0
    blocks, frames = [], 0
    while len(block := file.read(BLOCK, "float32", always_2d=True)):
        if frames < most:
            block = np.clip(np.nan_to_num(block), -1, 1)
            blocks.append((block if file.channels <= 2 else block.mean(axis=1, keepdims=True))[: most - frames])
        if (frames := frames + len(block)) > most + padding:
            raise _too_long()
    return blocks


def _encoded(blocks: list[Samples], rate: int) -> bytes:
    buffer, serial = io.BytesIO(), 0
    with SoundFile(buffer, "w", rate, blocks[0].shape[1], "VORBIS", format="OGG", compression_level=0.4) as file:
        for block in blocks:
            file.write(block)
            serial = zlib.crc32(block.tobytes(), serial)
    # The encoder picks a serial number at random, which would give each upload of one sound another hash.
    return with_serial(buffer.getvalue(), serial)
