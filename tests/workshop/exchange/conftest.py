import io
from contextlib import contextmanager

import pytest
from django.core.management import call_command
from django.db import transaction


@pytest.fixture(autouse=True)
def media(settings, tmp_path, starter):
    settings.MEDIA_ROOT = tmp_path / "media"
    return settings.MEDIA_ROOT


def command(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


@pytest.fixture
def load(tmp_path):
    """Runs import_content on a path, or on a file of that name which it first fills."""

    def run(path, content=None, *flags):
        path = tmp_path / path
        if content is not None:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return command("import_content", path, *flags)

    return run


@pytest.fixture
def export(tmp_path):
    """Runs export_content and gives the path. Its `output` is what the command last printed."""

    def run(path, file_format, *flags):
        run.output = command("export_content", tmp_path / path, "--format", file_format, *flags)
        return tmp_path / path

    return run


@pytest.fixture
def other_site(settings, tmp_path, media):
    """What happens inside is gone afterwards, which leaves a new home."""

    @contextmanager
    def site():
        settings.MEDIA_ROOT = tmp_path / "other-media"
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
        settings.MEDIA_ROOT = media

    return site
