"""Runs one step of the catalogue's upgrade chain over the tables, the revisions and the branches."""

from django.db import migrations

from workshop.content.upgrades import STEPS


def upgrade_to(version):
    """Goes after the operations that add the step's columns, and before those that drop the old ones."""

    def run(apps, schema_editor):
        database = schema_editor.connection.alias
        tables = {
            model._meta.model_name: model.objects.using(database)
            for model in apps.get_app_config("workshop").get_models()
            if any(field.name == "id_key" for field in model._meta.fields)
        }
        content = {kind: {str(row.pop("uid")): _as_stored(row) for row in table.values()} for kind, table in tables.items()}
        revisions = apps.get_model("workshop", "Revision").objects.using(database)
        in_branches = version > 2 and apps.get_model("workshop", "BranchRecord").objects.using(database)
        for kind, change in STEPS[version - 2].items():
            for uid, values in content[kind].items():
                old = dict(values)
                change(values, content.__getitem__)
                if changed := {name: value for name, value in values.items() if name not in old or value != old[name]}:
                    tables[kind].filter(uid=uid).update(**changed)
            of_kind = list(revisions.filter(kind=kind))
            for revision in of_kind:
                before = {**revision.values, **revision.before}
                change(before, content.__getitem__)
                change(revision.values, content.__getitem__)
                revision.before = {name: value for name, value in before.items() if value != revision.values[name]}
            revisions.bulk_update(of_kind, ["values", "before"], batch_size=200)
            for record in in_branches.filter(kind=kind) if version > 2 else ():
                for values in filter(None, (record.base, record.values)):
                    change(values, content.__getitem__)
                record.save(update_fields=["base", "values"])

    return migrations.RunPython(run)


def _as_stored(row):
    """As a revision holds it: uids are text, and a spell's status goes by its field's name, with 0 for none."""
    values = {name: str(value) if value and name.endswith("_id") else value for name, value in row.items()}
    if "status_id" in values:
        values["status"] = values.pop("status_id") or 0
    return values
