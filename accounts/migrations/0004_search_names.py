from django.db import migrations, models

from accounts.folding import search_key


def fold_names(apps, schema_editor):
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    users.update(search_name=models.F("username_key"))  # Right for most, and so much quicker than row by row.
    for pk, name, held in list(users.values_list("pk", "display_name", "search_name")):
        if search_key(name) != held:
            users.filter(pk=pk).update(search_name=search_key(name))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_bans_and_log")]

    operations = [
        migrations.AddField("user", "search_name", models.TextField(default="", editable=False)),
        migrations.AddIndex("user", models.Index(fields=["search_name"], name="player_names")),
        migrations.RunPython(fold_names, migrations.RunPython.noop),
    ]
