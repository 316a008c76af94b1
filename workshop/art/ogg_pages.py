"""The pages that an Ogg file is made of (RFC 3533)."""

import zlib
from collections.abc import Iterator

CAPTURE = b"OggS"
HEADER = 27
FLAGS, SERIAL, CHECKSUM = 5, slice(14, 18), slice(22, 26)
LAST_PAGE = 4
MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def whole_pages(data: bytes) -> Iterator[bytes]:
    """Up to the end, or to the first page that is cut off or damaged."""
    start = 0
    while data.startswith(CAPTURE, start) and start + HEADER <= len(data):
        body = start + HEADER + data[start + HEADER - 1]
        page = data[start : body + sum(data[start + HEADER : body])]
        if page != _sealed(bytearray(page)):
            return
        yield page
        start += len(page)


def with_serial(data: bytes, serial: int) -> bytes:
    pages = list(map(bytearray, whole_pages(data)))
    for page in pages:
        page[SERIAL] = serial.to_bytes(4, "little")
    return b"".join(map(_sealed, pages))


def _sealed(page: bytearray) -> bytearray:
    """Ogg's checksum is zlib's with every bit in the other order, and without its inversions."""
    page[CHECKSUM] = bytes(4)
    mirrored = zlib.crc32(page.translate(MIRRORED), 0xFFFFFFFF) ^ 0xFFFFFFFF
    page[CHECKSUM] = mirrored.to_bytes(4).translate(MIRRORED)
    return page
