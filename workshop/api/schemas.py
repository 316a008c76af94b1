"""JSON Schemas for the content, derived from the field specs. They describe; the write function validates."""

from typing import Any

from django.db.models import Choices as Enum
from django.db.models import IntegerChoices

from workshop import specs
from workshop.content.kinds import KINDS, Kind
from workshop.content.upgrades import FORMAT_VERSION
from workshop.specs import references
from workshop.specs.enums import MapItem
from workshop.specs.scalars import ID_PATTERN

JsonSchema = dict[str, Any]

ID: JsonSchema = {"type": "string", "pattern": f"^{ID_PATTERN}$"}
UID: JsonSchema = {"type": "string", "format": "uuid", "description": "The record's identity, which a rename keeps."}
VERSION: JsonSchema = {"type": "integer", "minimum": 1, "description": "Rises with every change."}
TAG: JsonSchema = {"type": "string", "minLength": 1, "maxLength": 64}


def object_of(properties: JsonSchema, required: list[str] | None = None) -> JsonSchema:
    """Every property is required unless a list says which."""
    needed = list(properties) if required is None else required
    return {"type": "object", "properties": properties, "required": needed, "additionalProperties": False}


def fields_of(kind: Kind, *, defaults: bool = False) -> JsonSchema:
    return {name: _field(spec, defaults) for name, spec in kind.specs.items()}


def catalogue_schema() -> JsonSchema:
    imported = {"type": "object", "description": "The entries that the record was imported from, by file format."}
    entries = {
        key: object_of({"uid": UID, **fields_of(kind), "imported": imported}, ["uid", *kind.specs])
        for key, kind in KINDS.items()
    }
    by_id = {
        key: {"type": "object", "propertyNames": ID, "additionalProperties": {"$ref": f"#/$defs/{key}"}}
        for key in KINDS
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Spinforge catalogue",
        **object_of({"format_version": {"const": FORMAT_VERSION}, "content": object_of(by_id)}),
        "additionalProperties": True,
        "$defs": entries,
    }


def _field(spec: specs.Spec, with_default: bool) -> JsonSchema:
    unit = "rad" if isinstance(spec, specs.Angle) else spec.unit
    notes = [str(spec.help), f"Unit: {unit}." if unit else ""]
    if isinstance(spec, specs.Referring):
        notes.append(f"Refers to a {spec.target} by its {KINDS[spec.target].ref_key}.")
    notes += [f"Used when {name} is {' or '.join(map(str, keys))}." for name, keys in spec.conditions.items()]
    schema = _value(spec)
    schema = {"title": str(spec.label), **schema}
    if description := " ".join(filter(None, [*notes, schema.pop("description", "")])):
        schema["description"] = description
    return {**schema, "default": spec.default} if with_default and not isinstance(spec, specs.Slug) else schema


def _value(spec: specs.Spec) -> JsonSchema:
    match spec:
        case specs.Whole():
            return _between("integer", spec.low, spec.high)
        case specs.Number():
            return _between("number", spec.low, spec.high)
        case specs.Slug():
            return ID
        case specs.UploadHash():
            return {"type": "string", "pattern": "^([0-9a-f]{64})?$", "examples": [""]}
        case specs.Formula():
            return {"type": "string", "maxLength": spec.longest, "examples": [""]}
        case specs.Text():
            return {"type": "string", "maxLength": spec.longest}
        case specs.AssetPath():
            return {"type": ["string", "null"], "maxLength": 200, "examples": [None]}
        case specs.Flag():
            return {"type": "boolean"}
        case specs.Choice():
            return _or_null(_one_of(spec.enum)) if spec.default is None else _one_of(spec.enum)
        case specs.Choices():
            return _list_of(_one_of(spec.enum), len(spec.enum))
        case specs.TagPattern():
            return {**_list_of(TAG, 3), "minItems": 2}
        case specs.Tags():
            return _list_of(TAG, 64)
        case specs.StatusRef():
            return _between("integer", 0, references.LAST_STATUS_INDEX)
        case specs.Ref():
            return ID if spec.default else _or_null(ID)
        case specs.Deck():
            return _list_of(_or_null(ID), references.DECK_SLOTS)
        case specs.TraitList():
            return _list_of(ID, references.MOST_TRAITS)
        case specs.SpawnGroups():
            count = _between("integer", 1, references.MOST_IN_GROUP)
            interval = _between("number", 0, references.LONGEST_INTERVAL)
            return _list_of(object_of({"enemy": ID, "count": count, "interval": interval}), references.MOST_GROUPS)
        case specs.Placements():
            cell = _between("integer", -48, 48)
            return {"type": "array", "items": object_of({"grid_x": cell, "grid_y": cell, "item": _one_of(MapItem)})}
    raise TypeError(f"{type(spec).__name__} needs a JSON Schema")


def _between(number_type: str, low: float, high: float) -> JsonSchema:
    return {"type": number_type, "minimum": low, "maximum": high}


def _list_of(item: JsonSchema, longest: int) -> JsonSchema:
    return {"type": "array", "items": item, "maxItems": longest}


def _one_of(enum: type[Enum]) -> JsonSchema:
    if issubclass(enum, IntegerChoices):
        meanings = ", ".join(f"{key}: {label}" for key, label in enum.choices)
        return {"type": "integer", "enum": enum.values, "description": f"{meanings}."}
    return {"type": "string", "enum": enum.values}


def _or_null(schema: JsonSchema) -> JsonSchema:
    choices = {"enum": [*schema["enum"], None]} if "enum" in schema else {}
    return {**schema, "type": [schema["type"], "null"], **choices}
