import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_seasons"),
    ]

    operations = [
        migrations.CreateModel(
            name="Complaint",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "aspect",
                    models.CharField(
                        choices=[
                            ("name", "Name"),
                            ("avatar", "Avatar"),
                            ("build", "Build"),
                            ("conduct", "Cheating or harassment"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "build_number",
                    models.PositiveBigIntegerField(default=0, help_text="No link, since the build may be deleted."),
                ),
                ("seen", models.TextField(blank=True, help_text="The words as they were when reported.")),
                ("note", models.CharField(blank=True, max_length=300)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="FormerEmail",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("address", models.EmailField(max_length=254)),
                ("ended_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Takedown",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "aspect",
                    models.CharField(
                        choices=[
                            ("name", "Name"),
                            ("avatar", "Avatar"),
                            ("build", "Build"),
                            ("conduct", "Cheating or harassment"),
                        ],
                        max_length=10,
                    ),
                ),
                ("look", models.CharField(help_text="Of the words, or the hash of the picture.", max_length=200)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="user",
            name="display_name_look",
            field=models.CharField(default="", editable=False, max_length=200),
        ),
        migrations.AddField(
            model_name="user",
            name="former_username_key",
            field=models.CharField(default="", editable=False, max_length=80),
        ),
        migrations.AddField(
            model_name="user",
            name="locked_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="user",
            name="name_in_doubt",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="user",
            name="times_shut_out",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="user",
            name="username_look",
            field=models.CharField(default="", editable=False, max_length=200),
        ),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(fields=["username_look"], name="username_looks"),
        ),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(fields=["display_name_look"], name="display_name_looks"),
        ),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(fields=["former_username_key"], name="former_usernames"),
        ),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(condition=models.Q(("banned_at__isnull", False)), fields=["banned_at"], name="banned"),
        ),
        migrations.AddField(
            model_name="complaint",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="complaints", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="complaint",
            name="reporter",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="complaints_made",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="formeremail",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="former_emails", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="takedown",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="takedowns", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddConstraint(
            model_name="complaint",
            constraint=models.UniqueConstraint(
                fields=("reporter", "player", "aspect", "build_number"), name="reported_once"
            ),
        ),
    ]
