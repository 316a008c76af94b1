"""The JSON Schemas that a synced folder carries."""

import orjson
from django.utils import translation

from workshop.api.schemas import UID, JsonSchema, fields_of, object_of
from workshop.content.kinds import KINDS, Kind
from workshop.exchange.sync.art_files import ART_FIELDS


def file_schemas() -> dict[str, bytes]:
    """By kind. Always in English, so that they are the same bytes for everyone."""
    options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
    with translation.override("en"):
        return {key: orjson.dumps(_schema(kind), option=options) for key, kind in KINDS.items()}


def _schema(kind: Kind) -> JsonSchema:
    fields = fields_of(kind, defaults=True)
    for name, medium in ART_FIELDS[kind.key].items():
        fields[name] |= {"pattern": r"^([0-9a-f]{64}|.+\.\w+)?$", "$comment": f"A hash, or a file in {medium.folder}/."}
    imported = {"type": "object", "description": "What a game's files held. Leave it as it is."}
    properties = {"$schema": {"type": "string"}, **fields, "uid": UID, "imported": imported}
    return {"$schema": "http://json-schema.org/draft-07/schema#", "title": str(kind.label), **object_of(properties, [])}
