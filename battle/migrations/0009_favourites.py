import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("battle", "0008_daily_limits"), migrations.swappable_dependency(settings.AUTH_USER_MODEL)]

    operations = [
        migrations.CreateModel(
            "Favourite",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("marked_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("build", models.ForeignKey("battle.playerbuild", models.CASCADE, related_name="favourites")),
                (
                    "user",
                    models.ForeignKey(
                        settings.AUTH_USER_MODEL, models.CASCADE, related_name="favourites", db_index=False
                    ),
                ),
            ],
            options={"constraints": [models.UniqueConstraint(fields=("user", "build"), name="marked_once")]},
        )
    ]
