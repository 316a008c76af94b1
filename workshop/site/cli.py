import os
import sys
from io import TextIOWrapper
from tempfile import TemporaryDirectory

from django.core.management import execute_from_command_line


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            # Windows gives pipes and files a code page that cannot hold every name.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "workshop.site.settings")
    if _needs_home(sys.argv[1:]):
        execute_from_command_line(sys.argv)
        return
    with TemporaryDirectory(prefix="spinforge-", ignore_cleanup_errors=True) as passing_home:
        os.environ.update(SPINFORGE_HOME=passing_home, DATABASE_URL="")
        execute_from_command_line(sys.argv)


def _needs_home(arguments: list[str]) -> bool:
    """Decided here, because loading the settings makes the home."""
    is_remote = any(argument.partition("=")[0] == "--site" for argument in arguments)
    return arguments[:1] != ["validate"] and not (arguments[:1] == ["sync"] and is_remote)
