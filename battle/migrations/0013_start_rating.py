from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("battle", "0012_opening")]

    operations = [
        migrations.AddField(
            "playerbuild",
            "start_rating",
            models.PositiveIntegerField(default=1000, help_text="A house build's, as last released."),
        ),
    ]
