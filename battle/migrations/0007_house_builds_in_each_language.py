from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("battle", "0006_chunks_hold_tasks")]

    operations = [migrations.AddField("playerbuild", "translations", models.JSONField(default=dict))]
