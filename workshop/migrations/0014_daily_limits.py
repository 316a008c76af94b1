from django.db import migrations, models

from workshop.migrations._upgrading import upgrade_to


class Migration(migrations.Migration):
    dependencies = [("workshop", "0013_release_note_in_dutch")]

    operations = [
        migrations.AddField("tuning", "paid_ladder_matches", models.IntegerField(default=30)),
        migrations.AddField("tuning", "paid_defences", models.IntegerField(default=10)),
        upgrade_to(8),
    ]
