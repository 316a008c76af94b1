from django.conf import settings
from django.db import migrations, models

from workshop.migrations._upgrading import upgrade_to

HASHES = {
    "core": ["sprite"],
    "status": ["sprite"],
    "map": ["floor_sprite", "rim_sprite", "obstacle_sprite", "gravity_sprite", "speed_sprite", "damage_sprite"],
    "weapon": ["fire_sound", "hit_sound"],
    "spell": ["cast_sound"],
}


class Migration(migrations.Migration):
    dependencies = [("workshop", "0010_traits"), migrations.swappable_dependency(settings.AUTH_USER_MODEL)]

    operations = [
        migrations.CreateModel(
            "Sound",
            [
                ("hash", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("user", models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("released", models.BooleanField(default=False, help_text="Public for good, since old replays may show it.")),
                ("seconds", models.FloatField()),
            ],
            options={"abstract": False},
        ),
        *(
            migrations.AddField(kind, name, models.CharField(blank=True, default="", max_length=120))
            for kind, names in HASHES.items()
            for name in names
        ),
        *(migrations.AddField(kind, "pixel_art", models.BooleanField(default=False)) for kind in ("core", "status", "map")),
        migrations.AddField("map", "look", models.SmallIntegerField(default=None, null=True)),
        upgrade_to(6),
    ]
