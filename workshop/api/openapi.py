"""The OpenAPI document. Each kind's paths and schemas are added on request, so they cost no start-up time."""

from http import HTTPStatus
from typing import Any

import orjson
from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema
from ninja.operation import Operation

from accounts.access.guards import visitor
from workshop.api.schemas import ID, UID, VERSION, JsonSchema, fields_of, object_of
from workshop.content.kinds import KINDS, TUNING_ID, Kind

TEXT = {"type": "string"}
IGNORED = {"description": "Ignored, so that a record that was read can be sent as a copy."}
PROBLEM = object_of(dict.fromkeys(("kind", "id", "field", "message"), TEXT), ["field", "message"])
REFUSAL = object_of({"detail": TEXT, "problems": {"type": "array", "items": PROBLEM}}, ["detail"])


class Document(OpenAPISchema):
    def __init__(self, api: NinjaAPI, path_prefix: str) -> None:
        super().__init__(api, path_prefix)
        self.schemas["Refusal"] = REFUSAL
        paths = self["paths"]
        generic = {path: paths.pop(path) for path in list(paths) if "/content/{kind}" in path}
        for kind in KINDS.values():
            self.schemas.update(_schemas_of(kind))
            for path, operations in generic.items():
                on_record = path.endswith("{id}")
                paths[path.replace("{kind}", kind.key)] = _operations_of(kind, operations, on_record=on_record)

    def operation_details(self, operation: Operation) -> dict[str, Any]:
        """Adds the refusals that follow from an operation's guard and inputs."""
        details = super().operation_details(operation)
        inputs = {parameter["in"] for parameter in details["parameters"]}
        possible = {
            400: "requestBody" in details,
            401: "security" in details,
            403: "security" in details,
            404: "path" in inputs or any(each["name"] == "branch" for each in details["parameters"]),
            422: bool(inputs) or "requestBody" in details,
        }
        for status in filter(possible.__getitem__, possible):
            details["responses"].setdefault(status, _response(status, "Refusal"))
        if visitor in operation.auth_callbacks:
            details["security"].append({})
        return details


def _ref(name: str) -> JsonSchema:
    return {"$ref": f"#/components/schemas/{name}"}


def _json(name: str) -> JsonSchema:
    return {"application/json": {"schema": _ref(name)}}


def _response(status: int, name: str) -> JsonSchema:
    return {"description": HTTPStatus(status).phrase, "content": _json(name)}


def _schemas_of(kind: Kind) -> JsonSchema:
    name, fields, stamps = f"{kind.model.__name__}Record", fields_of(kind), {"version": VERSION, "uid": UID}
    return {
        name: object_of({**fields, **stamps}),
        f"{name}Page": object_of({"items": {"type": "array", "items": _ref(name)}, "count": {"type": "integer"}}),
        f"{name}New": {
            **object_of({**fields_of(kind, defaults=True), **dict.fromkeys(stamps, IGNORED)}, ["id"]),
            "examples": [{"id": f"my_{kind.key}", "name": f"My {kind.key}"}],
        },
        f"{name}Change": {
            **object_of({**fields, **stamps}, ["version"]),
            "examples": [{"version": 1, "name": "A new name"}],
        },
    }


def _operations_of(kind: Kind, generic: JsonSchema, *, on_record: bool) -> JsonSchema:
    name = f"{kind.model.__name__}Record"
    operations: JsonSchema = orjson.loads(orjson.dumps(generic, option=orjson.OPT_NON_STR_KEYS))
    if kind.is_single:
        operations.pop("delete" if on_record else "post")
    for method, operation in operations.items():
        operation["operationId"] = operation["operationId"].format(kind=kind.key)
        operation["tags"] = [f"content: {kind.key}"]
        operation["parameters"] = [each for each in operation["parameters"] if each["name"] != "kind"]
        if on_record:
            operation["parameters"][0]["schema"] = {"type": "string", "const": TUNING_ID} if kind.is_single else ID
        responses = operation["responses"]
        if method in ("patch", "delete"):
            responses["409"] = _response(409, "Refusal")
        if method == "post":
            operation["requestBody"]["content"], responses["201"] = _json(f"{name}New"), _response(201, name)
        elif method != "delete":
            responses["200"] = _response(200, name if on_record else f"{name}Page")
        if method == "patch":
            operation["requestBody"]["content"] = _json(f"{name}Change")
    return operations
