"""Sound files for tests."""

import io

import numpy as np
import soundfile

from workshop.art import store_uploads
from workshop.art.sounds import read_sound


def tone(hertz=440, seconds=0.5, rate=22050, channels=1, format="WAV", subtype=None):
    wave = 0.5 * np.sin(np.arange(round(seconds * rate)) * 2 * np.pi * hertz / rate)
    return saved_as(np.tile(wave[:, None], channels), rate, format, subtype)


def saved_as(samples, rate, format="WAV", subtype=None):
    buffer = io.BytesIO()
    with soundfile.SoundFile(buffer, "w", rate, samples.shape[1], subtype, format=format) as file:
        for start in range(0, len(samples), 10_000):
            file.write(samples[start : start + 10_000])
    return buffer.getvalue()


def pitch_of(data):
    samples, rate = soundfile.read(io.BytesIO(data), always_2d=True)
    return np.abs(np.fft.rfft(samples[:, 0])).argmax() * rate / len(samples)


def stored_tone(hertz=440, user=None, **options):
    """Returns its hash."""
    ogg = read_sound(tone(hertz, **options))
    store_uploads([ogg], user)
    return ogg.hash
