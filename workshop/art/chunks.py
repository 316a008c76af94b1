"""The chunks that a PNG file is made of."""

import zlib
from collections.abc import Iterator

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
AFTER_HEADER = 33


def chunks_of(png: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Each one's name and body. Checksums are left to the decoder."""
    position = len(PNG_SIGNATURE)
    while name := png[position + 4 : position + 8]:
        end = position + 8 + int.from_bytes(png[position : position + 4])
        yield name, png[position + 8 : end]
        position = end + 4


def chunk(name: bytes, body: bytes = b"") -> bytes:
    return len(body).to_bytes(4) + name + body + zlib.crc32(name + body).to_bytes(4)
