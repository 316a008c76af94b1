from django.db import migrations, models

from workshop.migrations._upgrading import upgrade_to


class Migration(migrations.Migration):
    dependencies = [("workshop", "0014_daily_limits")]

    operations = [
        migrations.AddField("tuning", "endless_waves", models.IntegerField(default=0)),
        migrations.AddField("tuning", "endless_growth", models.FloatField(default=1.2)),
        upgrade_to(9),
    ]
