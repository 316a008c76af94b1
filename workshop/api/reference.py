"""What a client needs to make sense of the content. None of it is secret."""

from django.http import HttpRequest
from django.utils import translation
from ninja import Router, Schema

from workshop.api.schemas import JsonSchema, catalogue_schema
from workshop.specs.enums import ENUMS
from workshop.specs.statuses import StatusNames
from workshop.store.releases.current import released_catalogue

router = Router(tags=["reference"], auth=None)


class EnumMember(Schema):
    key: int | str
    label: str


@router.get("enums", summary="Enums", response=dict[str, list[EnumMember]])
def enums(request: HttpRequest) -> dict[str, list[dict[str, object]]]:
    """Every enum by name: the key that is stored, and its label in Chinese and English.

    The statuses are those of the current release.
    """
    choices = {name: enum.choices for name, enum in ENUMS.items()}
    choices["status"] = list(StatusNames(released_catalogue().every("status")).labels.items())
    return {name: [{"key": key, "label": str(label)} for key, label in pairs] for name, pairs in choices.items()}


@router.get("catalogue.schema.json", summary="Catalogue schema", response=JsonSchema)
def schema_of_catalogue(request: HttpRequest) -> JsonSchema:
    """The JSON Schema (2020-12) of the catalogue in a release or a pack."""
    with translation.override("en"):
        return catalogue_schema()
