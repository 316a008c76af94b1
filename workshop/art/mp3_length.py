"""An MP3 states its length, if at all, in a Xing header that takes the place of its first frame."""

import re

# Of layer III.
FRAME_HEADER = re.compile(rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb]..", re.DOTALL)
SHORTEST_FRAME = 24
BITRATE_INDEX = 9
# By MPEG version: the bytes in a frame at that index, times the sample rate; the sample rates; and where the
# Xing header begins in stereo and in mono.
VERSIONS = {
    3: (144 * 128_000, (44100, 48000, 32000), (36, 21)),
    2: (72 * 80_000, (22050, 24000, 16000), (21, 13)),
    0: (72 * 80_000, (11025, 12000, 8000), (21, 13)),
}


def with_ample_length(data: bytes) -> bytes | None:
    """The frames behind a header that overstates their number; None for a file that states its own length.

    Without one the decoder guesses from the first frame's size, and stops there however much follows.
    """
    tag = 10 + sum(byte << 7 * place for place, byte in enumerate(data[9:5:-1])) if data.startswith(b"ID3") else 0
    if not (found := FRAME_HEADER.search(data, tag)):
        return None
    frames, (_sync, version, rate, channels) = data[found.start() :], found[0]
    if re.search(b"Xing|Info", frames[:48]):
        return None
    size, rates, starts = VERSIONS[version >> 3 & 3]
    header = bytes([0xFF, version | 1, BITRATE_INDEX << 4 | rate & 0x0C, channels]).ljust(
        starts[channels >= 0xC0], b"\0"
    )
    header += b"Xing" + (1).to_bytes(4) + (len(frames) // SHORTEST_FRAME).to_bytes(4)
    return header.ljust(size // rates[(rate >> 2 & 3) % 3], b"\0") + frames
