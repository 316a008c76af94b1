from django.db import migrations, models

from workshop.migrations._upgrading import upgrade_to

DESCRIBED = (
    *("wheel", "weapon", "shaft", "chassis", "screw", "map", "resonance", "core"),
    *("status", "enemy", "wave", "achievement", "quest"),
)
LONG_TEXTS = {
    **dict.fromkeys(DESCRIBED, ("description", "description_zh", "description_nl")),
    "spell": ("description_zh", "description_nl"),
    "build": ("note_zh", "note_nl"),
}


class Migration(migrations.Migration):
    dependencies = [("workshop", "0011_sounds_and_arena_art")]

    operations = [
        *(
            migrations.AddField(kind, "name_nl", models.CharField(blank=True, default="", max_length=120))
            for kind in (*LONG_TEXTS, "trait", "tuning")
        ),
        *(
            migrations.AddField(kind, name, models.CharField(blank=True, default="", max_length=2000))
            for kind, names in LONG_TEXTS.items()
            for name in names
        ),
        migrations.AddField("tuning", "languages", models.JSONField(default=list)),
        upgrade_to(7),
        migrations.CreateModel(
            "TranslationSource",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("record_uid", models.UUIDField(db_index=True)),
                ("field", models.CharField(max_length=40)),
                ("text", models.TextField()),
                ("source", models.TextField()),
            ],
        ),
    ]
