from django.db import migrations, models

from workshop.migrations._upgrading import upgrade_to

NUMBERS = {
    "season_pull": 50,
    "season_champion_reward": 500,
    "season_top_places": 10,
    "season_top_reward": 250,
    "season_share_percent": 25,
    "season_share_reward": 100,
    "season_rated_reward": 30,
}


class Migration(migrations.Migration):
    dependencies = [("workshop", "0015_endless_run")]

    operations = [
        *(migrations.AddField("tuning", name, models.IntegerField(default=value)) for name, value in NUMBERS.items()),
        *(
            migrations.AddField("tuning", f"season_{tier}_resource", models.CharField(default="eikels", max_length=40))
            for tier in ("champion", "top", "share", "rated")
        ),
        upgrade_to(10),
    ]
