from django.db import migrations, models

from workshop.migrations._upgrading import upgrade_to


class Migration(migrations.Migration):
    dependencies = [("workshop", "0006_comment_names_its_record")]

    operations = [
        migrations.AddField("build", "is_test", models.BooleanField(default=False)),
        upgrade_to(3),
    ]
