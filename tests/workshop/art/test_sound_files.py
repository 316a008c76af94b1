import io
import tracemalloc

import numpy as np
import pytest
import soundfile

from tests.images import square
from tests.sounds import pitch_of, saved_as, tone
from workshop.art.sounds import MOST_SOUND_BYTES, read_sound
from workshop.specs import Invalid

FORMATS = [
    *(("WAV", subtype) for subtype in ("PCM_U8", "PCM_16", "PCM_24", "FLOAT", "ULAW")),
    ("WAVEX", "PCM_24"),
    ("FLAC", "PCM_24"),
    ("MP3", None),
    ("OGG", "VORBIS"),
    ("OGG", "OPUS"),
]


@pytest.mark.parametrize(("format", "subtype"), FORMATS)
def test_each_format_becomes_vorbis_that_sounds_the_same_and_keeps_its_hash(format, subtype):
    data = tone(660, rate=48000, channels=2, format=format, subtype=subtype)
    ogg = read_sound(data)
    info = soundfile.info(io.BytesIO(ogg.data))
    assert (info.format, info.subtype, info.channels, info.samplerate) == ("OGG", "VORBIS", 2, 48000)
    assert info.duration == ogg.seconds == pytest.approx(0.5, abs=0.01)
    assert pitch_of(ogg.data) == pytest.approx(660, abs=3)
    assert read_sound(data) == read_sound(ogg.data) == ogg


@pytest.mark.parametrize(
    ("rate", "channels", "seconds"), [(4000, 1, 0.5), (192_000, 2, 0.1), (44100, 6, 0.2), (8000, 1, 1 / 8000)]
)
def test_odd_rates_surround_and_a_single_sample(rate, channels, seconds):
    ogg = read_sound(tone(rate=rate, channels=channels, seconds=seconds))
    assert read_sound(ogg.data) == ogg and ogg.seconds == seconds


def test_tags_around_the_sound_and_a_length_left_open_do_no_harm():
    id3 = b"ID3\x03\0\0\0\0\x01\0" + bytes(128)
    vorbis, wav = tone(format="OGG"), tone()
    assert pitch_of(read_sound(id3 + tone(format="MP3") + b"TAG" + bytes(125)).data) == pytest.approx(440, abs=3)
    assert read_sound(vorbis + b"TAG" + bytes(125)).data == vorbis
    assert read_sound(wav[:4] + b"\xff" * 4 + wav[8:40] + b"\xff" * 4 + wav[44:]) == read_sound(wav)


@pytest.mark.parametrize(("rate", "channels"), [(44100, 2), (48000, 1), (22050, 2), (8000, 1)])
def test_an_mp3_that_does_not_state_its_length_is_read_to_its_end(rate, channels):
    samples = np.zeros((3 * rate, channels))
    samples[: rate // 2] = np.random.default_rng(0).uniform(-0.5, 0.5, (rate // 2, channels))
    data = saved_as(samples, rate, "MP3")
    assert read_sound(data[data.index(data[:2], 4) :]).seconds == pytest.approx(3, abs=0.2)


def test_a_flac_that_does_not_state_its_length_is_read_to_its_end():
    data = tone(format="FLAC")
    assert read_sound(data[:22] + bytes(4) + data[26:]) == read_sound(data)


def test_samples_that_are_no_numbers_become_silence():
    ogg = read_sound(saved_as(np.array([[np.nan], [np.inf], [-9.0]] * 900), 8000, subtype="FLOAT"))
    assert np.abs(soundfile.read(io.BytesIO(ogg.data))[0]).max() < 2


@pytest.mark.parametrize("format", ["WAV", "FLAC", "MP3", "OGG"])
def test_thirty_seconds_is_the_limit(format):
    assert read_sound(tone(seconds=30, rate=8000, format=format)).seconds == 30
    with pytest.raises(Invalid, match="at most 30 seconds"):
        read_sound(tone(seconds=30.3, rate=8000, format=format))


@pytest.mark.parametrize("format", ["WAV", "FLAC", "MP3", "OGG"])
@pytest.mark.parametrize("share", [0.01, 0.6])
def test_a_file_that_is_cut_off_is_refused(format, share):
    data = tone(seconds=3, format=format)
    with pytest.raises(Invalid, match="damaged or cut off"):
        read_sound(data[: max(16, int(len(data) * share))])


def flipped(data):
    return data[:-50] + bytes([data[-50] ^ 1]) + data[-49:]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (bytes, "not a WAV, MP3, FLAC or Ogg"),
        (lambda: square("red"), "not a WAV, MP3, FLAC or Ogg"),
        (lambda: tone(format="AIFF"), "not a WAV, MP3, FLAC or Ogg"),
        (lambda: tone(seconds=0), "holds no sound"),
        (lambda: tone(channels=9), "at most 8 channels"),
        (lambda: tone(rate=384_000), "4 to 192 kHz"),
        (lambda: tone() + bytes(MOST_SOUND_BYTES), "at most 10 MiB"),
        (lambda: flipped(tone(format="OGG")), "damaged"),
        (lambda: tone(format="OGG") + tone(format="OGG"), "several streams"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    with pytest.raises(Invalid, match=cause):
        read_sound(make())


def test_a_small_file_that_unpacks_to_a_long_silence_takes_little_memory():
    data = saved_as(np.broadcast_to(np.int16(0), (600 * 48000, 1)), 48000, "FLAC")
    data = data[:22] + bytes(4) + data[26:]  # Its length is left open.
    tracemalloc.start()
    with pytest.raises(Invalid, match="at most 30 seconds"):
        read_sound(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * 2**20
