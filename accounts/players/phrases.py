"""Text that is stored now and translated when it is read."""

from collections.abc import Callable
from typing import NotRequired, TypedDict

from django.conf import settings
from django.utils import translation
from django_stubs_ext import StrOrPromise

Value = str | int | dict[str, str]


class Phrase(TypedDict):
    message: str
    values: NotRequired[dict[str, Value]]


def phrase(message: StrOrPromise, **values: str | int | Callable[[], str]) -> Phrase:
    """The message comes from `gettext_lazy`. A value that differs by language, like a part's name, is a function."""
    with translation.override(None):
        stored = Phrase(message=str(message))
    if values:
        stored["values"] = {
            name: _in_every_language(value) if callable(value) else value for name, value in values.items()
        }
    return stored


def _in_every_language(text: Callable[[], str]) -> dict[str, str]:
    return {code: translation.override(code)(text)() for code, _name in settings.LANGUAGES}


def worded(stored: Phrase) -> str:
    language = translation.get_language()
    values = {
        name: value.get(language, value[settings.LANGUAGE_CODE]) if isinstance(value, dict) else value
        for name, value in stored.get("values", {}).items()
    }
    text = translation.gettext(stored["message"])
    return text % values if values else text
