import json
import zlib

from django.db import migrations, models


def name_subjects(apps, schema_editor):
    jobs = apps.get_model("battle", "Job").objects.using(schema_editor.connection.alias)
    for job_id, settings in list(jobs.values_list("pk", "settings")):
        if "build" in settings:
            job = jobs.filter(pk=job_id)
            build = json.loads(zlib.decompress(job.get().catalogue))["content"]["build"][settings["build"]]
            job.update(subject={name: build[name] for name in ("id", "name", "name_zh")})


class Migration(migrations.Migration):

    dependencies = [
        ('battle', '0003_note_appearances'),
    ]

    operations = [
        migrations.AddField(
            model_name='job',
            name='code_fingerprint',
            field=models.CharField(default='', max_length=64),
        ),
        migrations.AddField(
            model_name='job',
            name='duels_stopped',
            field=models.PositiveBigIntegerField(help_text='Empty in format 1, which did not count.', null=True),
        ),
        migrations.AddField(
            model_name='job',
            name='subject',
            field=models.JSONField(help_text='The id and names that the build under study had.', null=True),
        ),
        migrations.AlterField(
            model_name='job',
            name='format_version',
            field=models.PositiveSmallIntegerField(default=2),
        ),
        migrations.RunPython(name_subjects, migrations.RunPython.noop),
    ]
