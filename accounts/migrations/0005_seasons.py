import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0004_search_names'),
    ]

    operations = [
        migrations.CreateModel(
            name='Season',
            fields=[
                ('number', models.PositiveIntegerField(primary_key=True, serialize=False)),
                ('ended_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('prizes', models.JSONField()),
                ('middle', models.PositiveIntegerField(help_text='The average rating.')),
                ('pull', models.PositiveSmallIntegerField(help_text='The percentage of its way to the middle that a rating goes.')),
                ('sizes', models.JSONField(default=dict, help_text='How many players each board has ranked.')),
                ('stage', models.CharField(default='carrying', max_length=10)),
                ('cursor', models.JSONField(null=True)),
                ('steps', models.PositiveIntegerField(default=0)),
                ('rows_done', models.PositiveIntegerField(default=0)),
                ('rows_expected', models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.AddField(
            model_name='playerstats',
            name='season',
            field=models.PositiveIntegerField(default=1),
        ),
        migrations.CreateModel(
            name='SeasonPlace',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('board', models.CharField(choices=[('level', 'Level'), ('rating', 'Rating'), ('gauntlet', 'Gauntlet')], max_length=10)),
                ('score', models.PositiveBigIntegerField()),
                ('rank', models.PositiveIntegerField(default=0, help_text='0 until the closing comes to it.')),
                ('season', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='places', to='accounts.season')),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='season_places', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'indexes': [models.Index(fields=['season', 'board', '-score', 'id'], name='accounts_se_season__965ab9_idx')],
                'constraints': [models.UniqueConstraint(fields=('user', 'season', 'board'), name='one_place_a_board')],
            },
        ),
    ]
