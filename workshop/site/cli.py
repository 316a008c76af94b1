import os
import sys
from io import TextIOWrapper

from django.core.management import execute_from_command_line


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            # Windows gives pipes and files a code page that cannot hold every name.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "workshop.site.settings")
    execute_from_command_line(sys.argv)
