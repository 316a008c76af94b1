"""Finds the texts that need a translation. `python -m tests.messages [PATH...]` prints those that lack one."""

import io
import sys
from pathlib import Path

from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import escape, read_po
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parents[1]
KEYWORDS = {**DEFAULT_KEYWORDS, "gettext_lazy": None, "ngettext_lazy": (1, 2), "pgettext_lazy": ((1, "c"), 2)}
SOURCES = ("accounts/**/*.py", "battle/**/*.py", "workshop/**/*.py", "templates/**/*.*", "static/js/**/*.js")
# Only the team sees these, so they need no Dutch.
TEAM_ONLY = (
    *(f"{room}/moderation" for room in ("accounts/pages", "battle/game/pages", "templates/accounts")),
    "battle/lab",
    *(f"static/js/{name}" for name in ("art", "editor", "files", "grid", "lab", "palette")),
    "templates/battle/lab",
    "templates/site/shell/rail",
    *(f"templates/workshop/{name}" for name in ("art", "editor", "exchange", "grid", "history", "palette", "releases")),
    *(f"{room}/{name}" for room in ("templates/workshop", "workshop/pages") for name in ("branches", "switching")),
    *(f"{room}/translations" for room in ("templates/workshop", "workshop/pages")),
    "workshop/api",
    "workshop/content/checks",
    "workshop/content/diff",
    "workshop/exchange",
    *(f"workshop/models/{name}" for name in ("goals", "history", "maps", "tuning")),
    *(f"workshop/pages/{name}" for name in ("editor", "exchange", "grid", "history", "palette", "releases")),
    "workshop/store",
)


def messages_in(file):
    """Each as (context, text), where the text is a pair if it has a plural."""
    source = file.read_text(encoding="utf-8")
    method = "javascript" if file.suffix == ".js" else "python"
    if file.suffix not in (".js", ".py"):
        source = "\n".join(line.strip() for line in templatize(source).splitlines())
    options = {"template_string": True, "parse_template_string": True}
    for _line, text, _comments, context in extract(method, io.BytesIO(source.encode()), KEYWORDS, options=options):
        yield context, text


def used(language, under=()):
    files = sorted(file for pattern in SOURCES for file in ROOT.glob(pattern))
    names = [file.relative_to(ROOT).as_posix() for file in files]
    wanted = [
        name
        for name in names
        if name.startswith(tuple(under) or "") and not (language == "nl" and name.startswith(TEAM_ONLY))
    ]
    return list(dict.fromkeys(message for name in wanted for message in messages_in(ROOT / name)))


def translations(language):
    for file in (ROOT / "workshop" / "locale" / language).glob("*.po"):
        for message in read_po(io.BytesIO(file.read_bytes()), locale=language, abort_invalid=True):
            if message.id and message.string:
                yield (message.context, message.id), message.string


def translated(language):
    return dict(translations(language))


def missing(language, under=()):
    known = translated(language)
    return [message for message in used(language, under) if message not in known]


if __name__ == "__main__":
    for language in ("zh_Hans", "nl"):
        print(f"# {language}")
        for context, text in missing(language, sys.argv[1:]):
            print(*([f"[{context}]"] if context else []), *map(escape, [text] if isinstance(text, str) else text))
