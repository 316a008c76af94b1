from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("workshop", "0002_wave_names_its_boss")]

    operations = [
        migrations.RemoveField("draftstate", "stamp"),
        migrations.RenameModel("DraftState", "DraftLock"),
    ]
