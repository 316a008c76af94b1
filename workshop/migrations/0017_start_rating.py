from django.db import migrations, models

from workshop.migrations._upgrading import upgrade_to


class Migration(migrations.Migration):
    dependencies = [("workshop", "0016_seasons")]

    operations = [
        migrations.AddField("build", "start_rating", models.IntegerField(default=1000)),
        upgrade_to(11),
    ]
