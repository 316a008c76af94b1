from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('battle', '0013_start_rating'),
    ]

    operations = [
        migrations.AlterField(
            model_name='replay',
            name='audience',
            field=models.CharField(choices=[('team', 'Team'), ('anyone', 'Anyone')], max_length=8),
        ),
    ]
