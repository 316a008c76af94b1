import json

import pytest
from jsonschema import Draft202012Validator

from workshop.content.kinds import KINDS
from workshop.store.draft import Draft
from workshop.store.releases.publishing import publish


@pytest.fixture
def document(client, db):
    return client.get("/api/v1/openapi.json").json()


def faults(document, name, value):
    validator = Draft202012Validator({"$ref": f"#/components/schemas/{name}", "components": document["components"]})
    return [error.message for error in validator.iter_errors(value)]


def test_enums_are_public_and_bilingual_in_every_language(client, db):
    enums = client.get("/api/v1/enums", headers={"Accept-Language": "nl"}).json()
    assert {"key": "tag:fire", "label": "火 Fire"} in enums["element"]
    assert {"key": 4, "label": "毒 Poison"} in enums["damage_type"]
    assert {"key": 6, "label": "冰川 Glacier"} in enums["arena_look"]


def test_the_catalogue_schema_fits_a_release_and_catches_faults(client, starter):
    schema = client.get("/api/v1/catalogue.schema.json").json()
    Draft202012Validator.check_schema(schema)
    validator, catalogue = Draft202012Validator(schema), json.loads(Draft().catalogue().to_json())
    validator.validate(catalogue)
    publish(Draft(), None, "First")
    validator.validate(client.get("/api/v1/releases/latest").json())
    catalogue["content"]["weapon"]["basic_blade"].update(burst_count=3.5, kind="Sling", base_damage=-1)
    assert {error.path[-1] for error in validator.iter_errors(catalogue)} == {"burst_count", "kind", "base_damage"}


def test_every_kinds_answers_fit_its_typed_schema(document, starter, api_of, designer):
    api = api_of(designer)
    for key, kind in KINDS.items():
        assert "patch" in document["paths"][f"/api/v1/content/{key}/{{id}}"]
        assert faults(document, f"{kind.model.__name__}RecordPage", api.get(f"/api/v1/content/{key}").json()) == []
    for response in (api.get("/api/v1/content/wheel?limit=x"), api.delete("/api/v1/content/wheel/default_top")):
        assert faults(document, "Refusal", response.json()) == []


def test_schemas_carry_the_forms_bounds_units_and_defaults(document):
    radius = document["components"]["schemas"]["WheelRecordNew"]["properties"]["radius"]
    assert (radius["minimum"], radius["maximum"], radius["default"]) == (0.01, 5, 1.3)
    assert "Unit: m." in radius["description"]


def test_operation_ids_are_unique(document):
    ids = [operation["operationId"] for path in document["paths"].values() for operation in path.values()]
    assert len(ids) == len(set(ids))
