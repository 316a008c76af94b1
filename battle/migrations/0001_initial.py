import battle.models.replays
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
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
    ]
