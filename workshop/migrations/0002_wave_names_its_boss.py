from django.db import migrations, models

from workshop.migrations._upgrading import upgrade_to


class Migration(migrations.Migration):
    dependencies = [("workshop", "0001_initial")]

    operations = [
        # A plain column at first, since the foreign key takes the name of the field that it replaces.
        migrations.AddField("wave", "boss_id", models.UUIDField(null=True)),
        upgrade_to(2),
        migrations.RemoveField("wave", "boss"),
        migrations.RenameField("wave", "boss_id", "boss"),
        migrations.AlterField(
            "wave", "boss", models.ForeignKey("workshop.enemy", models.DO_NOTHING, null=True, related_name="+")
        ),
    ]
