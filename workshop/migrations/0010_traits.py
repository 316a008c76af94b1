import uuid

from django.db import migrations, models

from workshop.migrations._upgrading import upgrade_to

OWNERS = ("wheel", "weapon", "shaft", "chassis", "screw", "core", "spell", "status", "resonance", "enemy", "map")
SHOOTERS = ("weapon", "spell")


def optional(kind):
    return models.ForeignKey(f"workshop.{kind}", models.DO_NOTHING, null=True, related_name="+")


class Migration(migrations.Migration):
    dependencies = [("workshop", "0009_comments_by_the_lab")]

    operations = [
        migrations.CreateModel(
            name="Trait",
            fields=[
                ("uid", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("version", models.PositiveIntegerField(default=1)),
                ("updated_at", models.DateTimeField(db_index=True)),
                ("id_key", models.CharField(max_length=64, unique=True)),
                ("search_text", models.TextField()),
                ("id", models.CharField(db_index=True, max_length=64)),
                ("name", models.CharField(blank=True, default="", max_length=120)),
                ("name_zh", models.CharField(blank=True, default="", max_length=120)),
                ("imported", models.JSONField(default=dict)),
                ("event", models.CharField(default="always", max_length=40)),
                ("condition", models.CharField(blank=True, default="", max_length=200)),
                ("effect", models.CharField(default="stat", max_length=40)),
                ("stat", models.CharField(default="damage_out_mult", max_length=40)),
                ("operation", models.CharField(default="mul", max_length=40)),
                ("amount", models.FloatField(default=1.0)),
                ("scale", models.CharField(blank=True, default="", max_length=200)),
                ("damage_type", models.SmallIntegerField(default=0)),
                ("duration", models.FloatField(default=0.0)),
                ("target", models.CharField(default="self", max_length=40)),
                ("radius", models.FloatField(default=4.0)),
                ("chance", models.FloatField(default=1.0)),
                ("cooldown", models.FloatField(default=0.0)),
                ("uses", models.IntegerField(default=0)),
                ("spell", optional("spell")),
                ("status", optional("status")),
            ],
        ),
        *(migrations.AddField(kind, "traits", models.JSONField(default=list)) for kind in OWNERS),
        *(migrations.AddField(kind, "homing", models.FloatField(default=0.0)) for kind in SHOOTERS),
        *(migrations.AddField(kind, "bounces", models.IntegerField(default=0)) for kind in SHOOTERS),
        *(migrations.AddField(kind, "orbit_radius", models.FloatField(default=0.0)) for kind in SHOOTERS),
        migrations.AddField("weapon", "damage_type", models.SmallIntegerField(default=0)),
        migrations.AddField("weapon", "status", optional("status")),
        migrations.AddField("enemy", "core", optional("core")),
        migrations.AddField("enemy", "deck", models.JSONField(default=list)),
        upgrade_to(5),
    ]
