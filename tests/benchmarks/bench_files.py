"""Import and export of 500 and 5,000 rows in each format. `--rows 50000` compares 5,000 with the limit."""

import argparse
import io
import random
import tempfile
import time
from pathlib import Path

from tests.benchmarks.harness import client_as, new_home, report

# Format, kind, and the most seconds for 5,000 rows in and out.
CASES = [
    ("csv", "weapon", 3, 1),
    ("xlsx", "weapon", 4, 4),
    ("pack", "weapon", 3, 1),
    ("godot", "spell", 3, 1),
    ("cybertop", "build", 3, 1),
    ("cybertop", "weapon", 3, 1),
]


def values(kind, number):
    common = {"id": f"bench_{number}", "name": f"Bench {number}", "name_zh": f"测试{number}"}
    if kind == "weapon":
        numbers = {"base_damage": number / 100, "projectile_damage": number / 80, "price": number}
        return {**common, **numbers, "kind": ("Melee", "Ranged")[number % 2]}
    if kind == "spell":
        return {**common, "damage": number / 100, "element_tags": ["tag:fire"], "status": number % 9}
    return common


def varied_parts(count, timed):
    """Parts with no uploaded art, whose numbers differ enough to need thousands of different sprites."""
    from django.test import override_settings

    from workshop.content.kinds import KINDS, PART_KINDS
    from workshop.models import Origin
    from workshop.specs import Choice, Number
    from workshop.store.draft import Draft
    from workshop.store.writing import Change, write

    dice = random.Random(count)

    def part(kind, number):
        values = {"id": f"varied_{number}"}
        for name, spec in KINDS[kind].specs.items():
            if type(spec) is Number:
                values[name] = min(spec.high, max(spec.low, spec.default * dice.uniform(0.6, 1.5)))
            elif isinstance(spec, Choice):
                values[name] = dice.choice(spec.enum.values)
        return Change(kind, values)

    write(Draft(), None, [part(PART_KINDS[number % len(PART_KINDS)], number) for number in range(count)], Origin.API)
    with tempfile.TemporaryDirectory() as scratch, override_settings(CACHE_FOLDER=Path(scratch)):
        for name, most in (("first export on this machine", 2), ("later export", 1)):
            seconds = timed("export_content", Path(scratch, name), "--format", "cybertop")
            report(f"cybertop, {count:,} varied parts: {name}", seconds, "s", at_most=most)
        sprites = list(Path(scratch).glob("sprites-*/*"))
        report(f"its {len(sprites):,} different sprites on disk", sum(s.stat().st_size for s in sprites) / 1e6, "MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=5000)
    parser.add_argument("--only", help="one format")
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    options = parser.parse_args()
    new_home()
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.core.management import call_command
    from django.db import connection
    from django.db.models.functions import Now

    from workshop.art.drawing import drawn_png
    from workshop.content.kinds import KINDS
    from workshop.models import Batch, Origin, Revision
    from workshop.store.draft import Draft
    from workshop.store.tables import table_of
    from workshop.store.writing import Change, write

    clock = time.process_time if options.cpu else time.perf_counter

    client = client_as("designer")

    def timed(*arguments):
        start = clock()
        call_command(*map(str, arguments), stdout=io.StringIO())
        return clock() - start

    def requested(send, url, data):
        start = clock()
        response = send(url, data)
        assert response.status_code == 200
        return clock() - start, response.getvalue()

    def forget(kind):
        Revision.objects.filter(record_id__startswith="bench_").delete()
        with connection.cursor() as cursor:
            cursor.execute(f"DELETE FROM {KINDS[kind].model._meta.db_table} WHERE id LIKE 'bench_%%'")
        Batch.objects.update(created_at=Now())  # So that the copy of the draft in memory is dropped.

    def measure(file_format, kind, rows):
        rows -= table_of(KINDS[kind]).count()
        write(Draft(), None, [Change(kind, values(kind, number)) for number in range(rows)], Origin.API)
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, "export")
            drawn_png.cache_clear()
            seconds = {"export": timed("export_content", path, "--format", file_format, "--kind", kind)}
            if file_format in ("cybertop", "godot"):
                seconds["export over it"] = timed("export_content", path, "--format", file_format, "--kind", kind)
            seconds["import unchanged"] = timed("import_content", path)
            query = {"format": file_format, "kind": kind}
            seconds["export by download"], data = requested(client.get, "/workshop/files/export/", query)
            forget(kind)
            upload = {"files": SimpleUploadedFile(kind, data)}
            seconds["import preview page"], _page = requested(client.post, "/workshop/files/import/", upload)
            seconds["import"] = timed("import_content", path)
            forget(kind)
            upload = {"file": SimpleUploadedFile(kind, data)}
            seconds["import by API"], _report = requested(client.post, "/api/v1/import", upload)
        forget(kind)
        return seconds

    for file_format, kind, most_in, most_out in CASES:
        if options.only in (None, file_format):
            measure(file_format, kind, 60)
            small, large = (measure(file_format, kind, rows) for rows in (options.rows // 10, options.rows))
            for step, seconds in large.items():
                name, most = f"{file_format}, {kind}: {step}", most_in if step.startswith("import") else most_out
                report(f"{name}, {options.rows:,} rows", seconds, "s", at_most=most if options.rows == 5000 else None)
                report(f"{name}, against a tenth of the rows", seconds / small[step], "×", at_most=12)
    if options.only in (None, "cybertop"):
        varied_parts(options.rows, timed)


if __name__ == "__main__":
    main()
