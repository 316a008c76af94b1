"""Reads what several pages' forms send alike."""

from django.http import HttpRequest

from workshop.exchange.bundle import Bundle


def number_in(text: str | None) -> int:
    """0 for anything but a whole number that a database can hold."""
    return int(text) if text and text.isdecimal() and len(text) < 19 else 0


def posted_bundle(request: HttpRequest) -> Bundle:
    """The `files`. A browser sends only their names, so the page adds their `paths` in the chosen folder."""
    files, paths = request.FILES.getlist("files"), request.POST.getlist("paths")
    names = paths if len(paths) == len(files) else [file.name or "" for file in files]
    return Bundle.of_uploads(zip(names, files, strict=True))
