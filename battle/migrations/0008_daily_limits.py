from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("battle", "0007_house_builds_in_each_language")]

    operations = [
        migrations.AddField(
            "matchside",
            "capped",
            models.BooleanField(default=False, help_text="It came after the day's last paid fight of its sort."),
        )
    ]
