import accounts.models.user
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='User',
            fields=[
                ('password', models.CharField(max_length=128, verbose_name='password')),
                ('last_login', models.DateTimeField(blank=True, null=True, verbose_name='last login')),
                ('identity', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('username', models.CharField(max_length=20, unique=True, validators=[django.core.validators.RegexValidator('\\A[\\w-]{3,20}\\Z', 'Use 3 to 20 letters, digits, _ or -.')], verbose_name='User name')),
                ('username_key', models.CharField(editable=False, max_length=80, unique=True)),
                ('email', models.EmailField(blank=True, max_length=254, verbose_name='E-mail')),
                ('role', models.CharField(choices=[('admin', '管理员 Admin'), ('designer', '设计师 Designer'), ('artist', '美术 Artist'), ('player', '玩家 Player')], db_index=True, default='player', max_length=10, verbose_name='Role')),
                ('display_name', models.CharField(blank=True, max_length=30, verbose_name='Display name')),
                ('avatar_id', models.CharField(db_index=True, default=accounts.models.user.random_avatar, max_length=64)),
                ('created_at', models.DateTimeField(auto_now_add=True, db_index=True)),
                ('last_seen', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='SitePolicy',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('sign_up_open', models.BooleanField(default=True)),
            ],
        ),
        migrations.CreateModel(
            name='PlayerPosition',
            fields=[
                ('user', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='position', serialize=False, to=settings.AUTH_USER_MODEL)),
                ('x', models.FloatField(default=0)),
                ('y', models.FloatField(default=0)),
                ('scene', models.CharField(blank=True, max_length=64)),
                ('direction', models.PositiveSmallIntegerField(choices=[(0, 'Down'), (1, 'Up'), (2, 'Left'), (3, 'Right')], default=0)),
            ],
        ),
        migrations.CreateModel(
            name='PlayerSettings',
            fields=[
                ('user', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='settings', serialize=False, to=settings.AUTH_USER_MODEL)),
                ('music_volume', models.PositiveSmallIntegerField(default=50, validators=[django.core.validators.MaxValueValidator(100)], verbose_name='Music volume')),
                ('sfx_volume', models.PositiveSmallIntegerField(default=70, validators=[django.core.validators.MaxValueValidator(100)], verbose_name='Effects volume')),
                ('notifications', models.BooleanField(default=True, help_text='About friends, levels, achievements and your builds.', verbose_name='Send me notices')),
                ('language', models.CharField(blank=True, choices=[('en', 'English'), ('zh-hans', '简体中文'), ('zh-hant', '繁體中文'), ('nl', 'Nederlands')], max_length=10, verbose_name='Language')),
                ('show_online_status', models.BooleanField(default=True, help_text='When this is off, nobody sees whether you are online, when you last were, or where.', verbose_name='Show when I am online')),
            ],
        ),
        migrations.CreateModel(
            name='PlayerStats',
            fields=[
                ('user', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='stats', serialize=False, to=settings.AUTH_USER_MODEL)),
                ('level', models.PositiveIntegerField(default=1)),
                ('experience', models.PositiveBigIntegerField(default=0)),
                ('total_experience', models.PositiveBigIntegerField(default=0)),
                ('play_time_minutes', models.PositiveIntegerField(default=0)),
                ('quests_completed', models.PositiveIntegerField(default=0)),
                ('items_collected', models.PositiveIntegerField(default=0)),
                ('friends_count', models.PositiveIntegerField(default=0)),
                ('rating', models.PositiveIntegerField(null=True)),
                ('rating_mu', models.FloatField(null=True)),
                ('rating_sigma', models.FloatField(null=True)),
                ('gauntlet_waves', models.PositiveIntegerField(default=0)),
                ('gauntlet_seconds', models.FloatField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='ApiToken',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('label', models.CharField(blank=True, max_length=60)),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='tokens', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Invitation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('role', models.CharField(choices=[('admin', '管理员 Admin'), ('designer', '设计师 Designer'), ('artist', '美术 Artist'), ('player', '玩家 Player')], default='designer', max_length=10, verbose_name='Role')),
                ('note', models.CharField(blank=True, max_length=60, verbose_name='For whom')),
                ('expires_at', models.DateTimeField()),
                ('created_by', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='invitations', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Payment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=160)),
                ('reason', models.JSONField()),
                ('xp', models.PositiveBigIntegerField(default=0)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='payments', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='LedgerEntry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('resource_type', models.CharField(choices=[('eikels', '橡果 Acorns'), ('beukenootjes', '榉果 Beechnuts'), ('hout', '木材 Wood'), ('steen', '石料 Stone'), ('mest', '肥料 Manure'), ('potgrond', '盆土 Potting soil')], max_length=16)),
                ('change', models.BigIntegerField()),
                ('balance', models.PositiveBigIntegerField()),
                ('payment', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='accounts.payment')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='PlayerAchievement',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('achievement_id', models.CharField(max_length=64)),
                ('earned_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='achievements', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='PlayerResource',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('resource_type', models.CharField(choices=[('eikels', '橡果 Acorns'), ('beukenootjes', '榉果 Beechnuts'), ('hout', '木材 Wood'), ('steen', '石料 Stone'), ('mest', '肥料 Manure'), ('potgrond', '盆土 Potting soil')], max_length=16)),
                ('amount', models.PositiveBigIntegerField(default=0)),
                ('owner', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='resources', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Standing',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('board', models.CharField(choices=[('level', 'Level'), ('rating', 'Rating'), ('gauntlet', 'Gauntlet')], max_length=10)),
                ('score', models.PositiveBigIntegerField()),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='standings', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Tally',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('board', models.CharField(choices=[('level', 'Level'), ('rating', 'Rating'), ('gauntlet', 'Gauntlet')], max_length=10)),
                ('node', models.PositiveBigIntegerField()),
                ('players', models.IntegerField(default=0)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('board', 'node'), name='one_tally_a_node')],
            },
        ),
        migrations.CreateModel(
            name='DailyLogin',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('date', models.DateField()),
                ('streak', models.PositiveIntegerField()),
                ('reward_claimed', models.BooleanField(default=False)),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='logins', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('user', 'date'), name='one_login_a_day')],
            },
        ),
        migrations.CreateModel(
            name='FriendRequest',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('recipient', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='requests_received', to=settings.AUTH_USER_MODEL)),
                ('sender', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='requests_sent', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('sender', 'recipient'), name='asked_once')],
            },
        ),
        migrations.CreateModel(
            name='Friendship',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('friend', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='friendships', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('user', 'friend'), name='friends_once')],
            },
        ),
        migrations.CreateModel(
            name='Notice',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.JSONField()),
                ('icon', models.CharField(max_length=20)),
                ('url', models.CharField(blank=True, max_length=300)),
                ('read', models.BooleanField(default=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('about', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='notices', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'indexes': [models.Index(fields=['user', 'read'], name='accounts_no_user_id_02efea_idx')],
            },
        ),
        migrations.AddIndex(
            model_name='payment',
            index=models.Index(fields=['user', '-id'], name='accounts_pa_user_id_c7937a_idx'),
        ),
        migrations.AddConstraint(
            model_name='payment',
            constraint=models.UniqueConstraint(fields=('user', 'key'), name='paid_once'),
        ),
        migrations.AddConstraint(
            model_name='playerachievement',
            constraint=models.UniqueConstraint(fields=('user', 'achievement_id'), name='earned_once'),
        ),
        migrations.AddConstraint(
            model_name='playerresource',
            constraint=models.UniqueConstraint(fields=('owner', 'resource_type'), name='one_balance_a_resource'),
        ),
        migrations.AddIndex(
            model_name='standing',
            index=models.Index(fields=['board', '-score', 'id'], name='accounts_st_board_1edd91_idx'),
        ),
        migrations.AddConstraint(
            model_name='standing',
            constraint=models.UniqueConstraint(fields=('user', 'board'), name='one_standing_a_board'),
        ),
    ]
