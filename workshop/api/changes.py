from typing import Any

from ninja import Field, Schema

from workshop.content.diff import RecordChange


class ChangeOut(Schema):
    kind: str
    id: str
    uid: str
    action: str
    fields: dict[str, tuple[Any, Any]] = Field(description="The old and the new value of each changed field.")


def listed_changes(changes: list[RecordChange]) -> list[dict[str, Any]]:
    return [
        {
            "kind": change.kind.key,
            "id": change.entry["id"],
            "uid": change.uid,
            "action": change.action.value,
            "fields": {field.spec.name: field.public_values for field in change.fields},
        }
        for change in changes
    ]
