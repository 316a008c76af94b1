from django.db import migrations, models

from accounts.folding import tails_of


def cut_names(apps, schema_editor):
    """In SQL, since a model instance for each of a million tails would take minutes."""
    with schema_editor.connection.cursor() as cursor:
        cursor.execute("SELECT identity, search_name FROM accounts_user ORDER BY identity")
        tails = ((pk, tail) for pk, name in cursor.fetchall() for tail in tails_of(name))
        cursor.executemany("INSERT INTO accounts_nametail (user_id, text) VALUES (%s, %s)", tails)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_looks_of_names")]

    operations = [
        migrations.CreateModel(
            "NameTail",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField()),
                ("user", models.ForeignKey("accounts.user", models.CASCADE, related_name="name_tails")),
            ],
        ),
        migrations.RunPython(cut_names, migrations.RunPython.noop),
        migrations.AddIndex("nametail", models.Index(fields=["text"], name="name_tails")),
    ]
