from django.db import migrations, models
from django.db.models.functions import Lower

from accounts.folding import search_key


def fold_names(apps, schema_editor):
    builds = apps.get_model("battle", "PlayerBuild").objects.using(schema_editor.connection.alias)
    builds.update(search_name=Lower("name"))  # Right for most, and so much quicker than row by row.
    for pk, name, chinese, more, held in list(builds.values_list("pk", "name", "name_zh", "translations", "search_name")):
        if (key := search_key(name, chinese, more.get("name_nl", ""))) != held:
            builds.filter(pk=pk).update(search_name=key)


class Migration(migrations.Migration):
    dependencies = [("battle", "0009_favourites")]

    operations = [
        migrations.AddField("playerbuild", "search_name", models.TextField(default="", editable=False)),
        migrations.AddIndex(
            "playerbuild",
            models.Index(
                fields=["search_name", "shared_at"], condition=models.Q(shared_at__isnull=False), name="shared_names"
            ),
        ),
        migrations.RunPython(fold_names, migrations.RunPython.noop),
    ]
