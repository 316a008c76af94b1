from django.db import migrations, models

from workshop.migrations._upgrading import upgrade_to


class Migration(migrations.Migration):
    dependencies = [("workshop", "0007_test_builds")]

    operations = [
        migrations.AddField("spell", "max_copies", models.IntegerField(default=0)),
        upgrade_to(4),
    ]
