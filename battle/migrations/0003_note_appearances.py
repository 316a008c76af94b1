from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def note_appearances(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A shelved replay names a player's build as `~PK`."""
    replays, builds, appearances = (
        apps.get_model("battle", name).objects.using(schema_editor.connection.alias)
        for name in ("Replay", "PlayerBuild", "Appearance")
    )
    owners = {f"~{build}": owner for build, owner in builds.exclude(owner=None).values_list("pk", "owner")}
    appearances.bulk_create(
        appearances.model(replay_id=replay, side=side, user_id=owners[named["id"]])
        for replay, caption in replays.filter(on_shelf=True).values_list("pk", "caption")
        for side, named in enumerate(caption["builds"])
        if named["id"] in owners
    )


class Migration(migrations.Migration):
    dependencies = [("battle", "0002_appearances")]

    operations = [migrations.RunPython(note_appearances, migrations.RunPython.noop)]
