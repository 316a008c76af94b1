from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def count_the_rated_in(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Whoever has a rating by now takes part in the season that is being played."""
    stats = apps.get_model("accounts", "PlayerStats").objects.using(schema_editor.connection.alias)
    stats.exclude(rating=None).update(took_part=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0008_name_tails")]

    operations = [
        migrations.AddField(model_name="playerstats", name="took_part", field=models.BooleanField(default=False)),
        migrations.AddField(model_name="seasonplace", name="took_part", field=models.BooleanField(default=True)),
        migrations.RunPython(count_the_rated_in, migrations.RunPython.noop),
    ]
