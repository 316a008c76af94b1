from django.db import migrations

from accounts.models.lookalikes import hides_something, look_of
from accounts.players.names import passes_for_team


def note_looks(apps, schema_editor):
    """Every name is kept. A look belongs to whoever has it as a user name, or else to the team, or else to the oldest."""
    connection, model = schema_editor.connection, apps.get_model("accounts", "User")
    users = model.objects.using(connection.alias).order_by("created_at")
    users = sorted(users.values_list("pk", "username", "display_name", "role"), key=lambda user: user[3] == "player")
    username_looks, holders, rows = [look_of(user[1]) for user in users], {}, []
    for user, look in zip(users, username_looks):
        holders.setdefault(look, user[0])
    for (pk, username, name, role), username_look in zip(users, username_looks):
        look = username_look if name == username else look_of(name)
        in_doubt = (
            holders.setdefault(look, pk) != pk
            or not look
            or hides_something(name)
            or (role == "player" and passes_for_team(name))
        )
        rows.append((username_look, look, in_doubt, model._meta.pk.get_db_prep_value(pk, connection)))
    with connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE accounts_user SET username_look = %s, display_name_look = %s, name_in_doubt = %s WHERE identity = %s",
            rows,
        )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_moderation")]

    operations = [migrations.RunPython(note_looks, migrations.RunPython.noop)]
