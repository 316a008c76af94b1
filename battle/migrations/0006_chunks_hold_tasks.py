from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("battle", "0005_branches")]

    operations = [
        migrations.RenameField("chunk", "bouts", "task"),
        migrations.RenameField("chunk", "fought", "answer"),
    ]
