import csv
import io
import json
import sqlite3
import zipfile
from contextlib import closing

from PIL import Image


def png(colour, size=(8, 8)):
    buffer = io.BytesIO()
    Image.new("RGB", size, colour).save(buffer, "PNG")
    return buffer.getvalue()


def zip_of(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def contents(path):
    if path.is_file():
        return path.read_bytes()
    return {file.relative_to(path).as_posix(): file.read_bytes() for file in path.rglob("*") if file.is_file()}


def as_godot(data):
    return json.dumps(data, indent=2, sort_keys=True, ensure_ascii=False)


def csv_rows(path):
    return {row["id"]: row for row in csv.DictReader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline=""))}


def edit_csv(path, **changes):
    """Each keyword is an id, with the cells to change in its row."""
    rows = [{**row, **changes.get(key, {})} for key, row in csv_rows(path).items()]
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def sql(folder, statement, *parameters):
    with closing(sqlite3.connect(folder / "data" / "cyber_top.db")) as database, database:
        return database.execute(statement, parameters).fetchall()
