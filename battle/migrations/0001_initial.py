import battle.models.replays
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Lineup',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('loadout', models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name='Match',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('mode', models.CharField(choices=[('ladder', 'Ladder'), ('gauntlet', 'Gauntlet')], max_length=10)),
                ('played_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('release', models.PositiveIntegerField()),
                ('engine_version', models.PositiveIntegerField()),
                ('map_id', models.CharField(max_length=64)),
                ('seed', models.PositiveBigIntegerField()),
                ('counted', models.BooleanField(help_text="False past the day's limit, when it pays nothing.")),
                ('duels', models.JSONField(help_text="Each one's outcome, ticks and HP left, with the challenger as side A.")),
            ],
        ),
        migrations.CreateModel(
            name='ItemUsage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('release', models.PositiveIntegerField()),
                ('uid', models.CharField(help_text='Empty for the total of all sides.', max_length=36)),
                ('win', models.PositiveBigIntegerField(default=0)),
                ('draw', models.PositiveBigIntegerField(default=0)),
                ('loss', models.PositiveBigIntegerField(default=0)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('uid', 'release'), name='one_total_a_release')],
            },
        ),
        migrations.CreateModel(
            name='Job',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('format_version', models.PositiveSmallIntegerField(default=1)),
                ('kind', models.CharField(max_length=20)),
                ('settings', models.JSONField()),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('finished_at', models.DateTimeField(null=True)),
                ('kept', models.BooleanField(default=False)),
                ('engine_version', models.PositiveIntegerField()),
                ('draft_stamp', models.UUIDField(null=True)),
                ('digest', models.CharField(max_length=64)),
                ('catalogue', models.BinaryField()),
                ('release_number', models.PositiveIntegerField(null=True)),
                ('release_catalogue', models.BinaryField(default=b'')),
                ('status', models.CharField(choices=[('queued', 'Queued'), ('running', 'Running'), ('done', 'Done'), ('failed', 'Failed'), ('cancelled', 'Cancelled')], db_index=True, default='queued', max_length=10)),
                ('duels_done', models.PositiveBigIntegerField(default=0)),
                ('duels_expected', models.PositiveBigIntegerField(default=0)),
                ('result', models.JSONField(null=True)),
                ('error', models.TextField(blank=True)),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='PlayerBuild',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('house_uid', models.UUIDField(null=True, unique=True)),
                ('name', models.CharField(max_length=120)),
                ('name_zh', models.CharField(blank=True, max_length=120)),
                ('note', models.TextField(blank=True)),
                ('loadout', models.JSONField()),
                ('saved_release', models.PositiveIntegerField(help_text='A release that holds everything in the loadout.')),
                ('seen_release', models.PositiveIntegerField(help_text='The owner has seen the changes up to this release.')),
                ('shared_at', models.DateTimeField(null=True)),
                ('active', models.BooleanField(default=False, help_text='The one that its owner fights with.')),
                ('defends_at', models.IntegerField(help_text="The owner's rating, while it is both active and shared.", null=True)),
                ('copies', models.PositiveIntegerField(default=0)),
                ('rating', models.PositiveIntegerField(default=0)),
                ('rating_mu', models.FloatField(null=True)),
                ('rating_sigma', models.FloatField(null=True)),
                ('matches', models.PositiveIntegerField(default=0)),
                ('wins', models.PositiveIntegerField(default=0)),
                ('owner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='builds', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='MatchSide',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('day', models.DateField()),
                ('challenger', models.BooleanField()),
                ('rival', models.UUIDField(help_text="The other player, or the house build's uid: the pair's other half.", null=True)),
                ('was_shared', models.BooleanField()),
                ('result', models.CharField(choices=[('win', 'Victory'), ('draw', 'Draw'), ('loss', 'Defeat')], max_length=4)),
                ('score', models.PositiveIntegerField(help_text='Duels won, or waves cleared.')),
                ('rating', models.PositiveIntegerField(help_text='After the match, if it was rated.', null=True)),
                ('rating_change', models.IntegerField(default=0)),
                ('gains', models.JSONField(null=True)),
                ('damage', models.JSONField(help_text='The kind and id of each source, and the mean HP lost to it.')),
                ('keeps_replay', models.BooleanField(default=False)),
                ('saved', models.BooleanField(default=False)),
                ('lineup', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='battle.lineup')),
                ('match', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sides', to='battle.match')),
                ('user', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='match_sides', to=settings.AUTH_USER_MODEL)),
                ('build', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='battle.playerbuild')),
            ],
        ),
        migrations.CreateModel(
            name='Listing',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=36)),
                ('rating', models.PositiveIntegerField()),
                ('matches', models.PositiveIntegerField()),
                ('shared_at', models.DateTimeField()),
                ('build', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='listings', to='battle.playerbuild')),
            ],
        ),
        migrations.CreateModel(
            name='Replay',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=battle.models.replays.new_key, max_length=20, unique=True)),
                ('audience', models.CharField(choices=[('team', 'Team'), ('owner', 'Owner'), ('anyone', 'Anyone')], max_length=8)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('digest', models.CharField(max_length=64)),
                ('on_shelf', models.BooleanField(default=False)),
                ('caption', models.JSONField()),
                ('packed', models.BinaryField()),
                ('owner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='replays', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='MatchReplay',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('duel', models.PositiveSmallIntegerField()),
                ('match', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='replays', to='battle.match')),
                ('replay', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='match_replay', to='battle.replay')),
            ],
        ),
        migrations.CreateModel(
            name='Unlock',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(max_length=10)),
                ('uid', models.CharField(max_length=36)),
                ('bought_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='unlocks', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='GoalCounter',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('counter', models.CharField(max_length=40)),
                ('total', models.PositiveBigIntegerField(default=0)),
                ('day', models.DateField()),
                ('on_day', models.PositiveIntegerField(default=0)),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='goal_counters', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('user', 'counter'), name='one_row_a_counter')],
            },
        ),
        migrations.CreateModel(
            name='Chunk',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('round', models.PositiveIntegerField()),
                ('place', models.PositiveIntegerField(default=0)),
                ('bouts', models.BinaryField(default=b'')),
                ('done', models.BooleanField(default=False)),
                ('fought', models.BinaryField(default=b'')),
                ('attempts', models.PositiveSmallIntegerField(default=0)),
                ('leased_until', models.DateTimeField(null=True)),
                ('error', models.TextField(blank=True)),
                ('job', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='chunks', to='battle.job')),
            ],
            options={
                'indexes': [models.Index(fields=['job', 'done'], name='battle_chun_job_id_268bc6_idx')],
            },
        ),
        migrations.AddIndex(
            model_name='playerbuild',
            index=models.Index(fields=['defends_at'], name='defenders'),
        ),
        migrations.AddConstraint(
            model_name='playerbuild',
            constraint=models.UniqueConstraint(condition=models.Q(('active', True)), fields=('owner',), name='one_active'),
        ),
        migrations.AddIndex(
            model_name='matchside',
            index=models.Index(fields=['user', 'day', 'id'], name='match_history'),
        ),
        migrations.AddIndex(
            model_name='matchside',
            index=models.Index(condition=models.Q(('keeps_replay', True)), fields=['user', 'id'], name='kept_replays'),
        ),
        migrations.AddIndex(
            model_name='listing',
            index=models.Index(fields=['key', 'rating', 'build'], name='listed_by_rating'),
        ),
        migrations.AddIndex(
            model_name='listing',
            index=models.Index(fields=['key', 'matches', 'build'], name='listed_by_matches'),
        ),
        migrations.AddIndex(
            model_name='listing',
            index=models.Index(fields=['key', 'shared_at', 'build'], name='listed_by_shared_at'),
        ),
        migrations.AddConstraint(
            model_name='listing',
            constraint=models.UniqueConstraint(fields=('build', 'key'), name='listed_once'),
        ),
        migrations.AddConstraint(
            model_name='matchreplay',
            constraint=models.UniqueConstraint(fields=('match', 'duel'), name='one_replay_a_duel'),
        ),
        migrations.AddConstraint(
            model_name='unlock',
            constraint=models.UniqueConstraint(fields=('user', 'uid'), name='bought_once'),
        ),
    ]
