from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("workshop", "0012_texts_in_each_language")]

    operations = [migrations.AddField("release", "note_nl", models.TextField(blank=True))]
