import os
import subprocess
import sys

from django.conf import settings

from workshop.site.paths import PACKAGES


def start_python(*arguments: str, stdout: int | None = None) -> subprocess.Popen[bytes]:
    """Another process of this site, whose standard input closes when this one ends."""
    # SPINFORGE_HOME may be relative to a folder that the child does not start in.
    environment = {**os.environ, "SPINFORGE_HOME": str(settings.HOME)}
    return subprocess.Popen(
        [sys.executable, *arguments], stdin=subprocess.PIPE, stdout=stdout, cwd=PACKAGES, env=environment
    )
