"""A kind's columns, and the many ways in which a header may spell them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.folding import fold
from workshop.content.kinds import KINDS, Kind
from workshop.specs import Angle, Ref, Spec, UploadHash

VERSION = "version"
VERSION_LABEL = _("Record version")
NOT_A_WORD = re.compile(r"[\W_]+")


def exported_specs(kind: Kind) -> list[Spec]:
    """The hash of a sprite or sound would mean nothing to a site that lacks the file."""
    return [spec for spec in kind.specs.values() if not isinstance(spec, UploadHash)]


def header_of(kind: Kind) -> list[str]:
    # Last, so that a file cut off in its final cell loses no content.
    return [*(spec.name for spec in exported_specs(kind)), VERSION]


def spelling(text: object) -> str:
    return NOT_A_WORD.sub("", fold(str(text)[:200]))


def _languages(label: StrOrPromise) -> list[str]:
    texts = []
    for language in ("zh-hans", "en"):
        with translation.override(language):
            texts.append(str(label))
    return list(dict.fromkeys(texts))


@cache
def labels_of(kind: Kind) -> dict[str, str]:
    """「中文 English」 for each column. Where two fields share a label, their sections tell them apart."""
    labels = {name: " ".join(_languages(spec.label)) for name, spec in kind.specs.items()}
    uses = Counter(labels.values())
    for name, spec in kind.specs.items():
        if uses[labels[name]] > 1:
            labels[name] += f" · {' '.join(_languages(spec.section.label))}"
        if unit := _unit(spec):
            labels[name] += f" ({unit})"
    return {**labels, VERSION: " ".join(_languages(VERSION_LABEL))}


def _unit(spec: Spec) -> str:
    return "rad" if isinstance(spec, Angle) else str(spec.unit)


@cache
def spellings_of(kind: Kind) -> dict[str, list[str]]:
    """The columns that each spelling may mean. A field's name beats another field's label."""
    found = defaultdict(list)
    for name, label in labels_of(kind).items():
        spec = kind.specs.get(name)
        texts = _languages(spec.label if spec else VERSION_LABEL)
        texts += [" ".join(texts), *(["编号"] if name == "id" else [])]
        if isinstance(spec, Ref):
            texts += [name.removesuffix("_id"), f"{spec.target}_id"]
        for text in {spelling(text) for text in (label, *texts, *(text + _unit(spec) for text in texts if spec))}:
            found[text].append(name)
    exact = {spelling(label): [name] for name, label in labels_of(kind).items()}
    return {**found, **exact, **{spelling(name): [name] for name in labels_of(kind)}}


@cache
def _kind_names() -> dict[str, Kind]:
    names = {"top": KINDS["wheel"], "tops": KINDS["wheel"]}
    for kind in KINDS.values():
        texts = (kind.key, f"{kind.key}s", *_languages(kind.label), *_languages(kind.plural))
        names.update(dict.fromkeys(map(spelling, texts), kind))
    return names


def kinds_named_in(titles: Iterable[str]) -> list[Kind]:
    """The kinds that the first telling title mentions: `Weapons (2)`, `武器表`, `2027-01 spells`."""
    names = _kind_names()
    for title in titles:
        folded = fold(title)
        words = re.findall("[a-z]+", folded)
        found = [kind for name, kind in names.items() if name in (words if name.isascii() else folded)]
        if found:
            return list(dict.fromkeys(found))
    return []


def names_other_kind(title: str, wanted: Kind | None) -> bool:
    """Among several tables, the kind asked for picks one. For a lone table, it says what the table holds."""
    named = kinds_named_in([title])
    return bool(wanted and named and wanted not in named)
