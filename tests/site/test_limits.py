"""Each documented limit from both sides, against a real server whose memory is capped."""

import io
import json
import struct
import sys
import time
import zipfile

import openpyxl
import pytest
from PIL import Image

from tests.images import encoded, square, zipped
from tests.operations.homes import Api

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="caps another process's memory")]
MIB = 1024 * 1024
MOST_MEMORY = 1536 * MIB
SECONDS_TO_REFUSE = 60
SHEET = b"id,name\nspare,Spare\n"


@pytest.fixture(scope="module")
def api(served):
    import resource

    resource.prlimit(served.pid, resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    return Api(served.url, served.token)


def sprite(data):
    return "sprites", {"files": {"file": ("picture.png", data)}}


def imported(name, data):
    return "import?dry_run=true", {"files": {"file": (name, data)}}


def nested(depth):
    return imported("spells.json", '{"deep": {"unknown": %s}}' % ("[" * (depth - 2) + "]" * (depth - 2)))


def with_deck(slots):
    content = {"core": {"vast": {"slots": 32}}, "build": {"long": {"core_id": "vast", "deck": ["keen_edge"] * slots}}}
    return imported("catalogue.json", json.dumps({"format_version": 1, "content": content}))


def duels(count):
    return "simulate", {"json": {"a": "default_blade", "b": "default_blaster", "duels": count, "replay": "none"}}


LIMITS = {
    "10 MiB": (10 * MIB, lambda size: sprite(square("red").ljust(size, b"\0"))),
    "4096 × 4096": (4096, lambda side: sprite(encoded(Image.new("RGBA", (4096, side), "red")))),
    "200 MiB": (
        200 * MIB,
        lambda size: imported("all.zip", zipped({"wheel.csv": SHEET, "other.bin": bytes(size - len(SHEET))})),
    ),
    "50,000 rows": (50_000, lambda rows: imported("wheel.csv", "id\n" + "".join(f"w{n}\n" for n in range(rows)))),
    "32 deep": (32, nested),
    "64 letters": (64, lambda length: ("content/wheel", {"json": {"id": "a" * length}})),
    "at most 32": (32, with_deck),
    "20,000 duels": (20_000, duels),
}


def refusal_of(api, request):
    path, options = request
    start, answer = time.monotonic(), api.post(path, **options)
    assert answer.status_code == 422, answer.text
    assert time.monotonic() - start < SECONDS_TO_REFUSE
    return answer.json()["detail"]


@pytest.mark.parametrize("name", LIMITS)
def test_a_limit_is_reached_but_not_passed(api, name):
    limit, request_of = LIMITS[name]
    path, options = request_of(limit)
    answer = api.post(path, **options)
    assert answer.ok, answer.text
    assert name in refusal_of(api, request_of(limit + 1))


def workbook_that_lies():
    """Its sheet claims 1,000 bytes and inflates to 1 GiB."""
    buffer, name = io.BytesIO(), "xl/worksheets/sheet2.xml"
    openpyxl.Workbook().save(buffer)
    archive = zipfile.ZipFile(buffer, "a", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open(name, "w") as sheet:
        for _ in range(1024):
            sheet.write(bytes(MIB))
    data = bytearray(buffer.getvalue())
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 1000)
    return bytes(data)


CROWDED = {
    "spells.json": lambda: b'{"a": {"unknown": [' + b"[]," * (66 * MIB) + b"[]]}}",
    "wheel.csv": lambda: SHEET + b"," * (199 * MIB) + b"?",
    "weapon.csv": lambda: b"id\n" + b"\n" * (199 * MIB) + b"?",
    "wheel.xlsx": workbook_that_lies,
}


@pytest.mark.parametrize("name", CROWDED)
def test_a_file_within_the_size_limit_cannot_use_up_the_memory(api, name):
    assert name in refusal_of(api, imported("all.zip", zipped({name: CROWDED[name]()})))
