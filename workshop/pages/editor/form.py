"""What the templates need to draw a record's form."""

import uuid
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, islice
from typing import Any

import orjson
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import User
from workshop.content.catalogue import Entry, Library
from workshop.content.formula_words import name_words
from workshop.content.kinds import KINDS, Kind
from workshop.content.trait_words import trait_sentence
from workshop.models.record import IDENTITY
from workshop.models.traits import EFFECTS_OF
from workshop.pages.editor.inputs import input_texts, mark
from workshop.specs import (
    Choice,
    Choices,
    Placements,
    Ref,
    Referring,
    Section,
    Spec,
    StatusRef,
    TagPattern,
    Tags,
    TraitList,
)
from workshop.specs.enums import Element, MapItem
from workshop.specs.statuses import StatusNames
from workshop.specs.text import title
from workshop.store.draft import Draft, Use

# With more records than this, a dropdown becomes a search box.
LONGEST_DROPDOWN = 100
TRAIT = KINDS["trait"]
Options = tuple[tuple[str, str], ...]


def _as_options(labels: Iterable[tuple[object, object]]) -> Options:
    return tuple((str(key), str(label)) for key, label in labels)


def record_options(entries: Iterable[Entry]) -> Options:
    """Records that share a name show their ids too."""
    titles = {entry["id"]: title(entry) for entry in islice(entries, LONGEST_DROPDOWN + 1)}
    uses = Counter(titles.values())
    return tuple((key, f"{name} ({key})" if uses[name] > 1 else name) for key, name in titles.items())


def custom_tags(library: Library) -> list[str]:
    tags = {tag for spell in library.every("spell") for tag in spell["element_tags"]}
    return sorted(tags.difference(Element.values))[:LONGEST_DROPDOWN]


def reference_options(library: Library, spec: Referring) -> Options:
    if isinstance(spec, StatusRef):
        return _as_options(StatusNames(library.every("status")).labels.items())
    offered = spec.offered.items() if isinstance(spec, Ref) else ()
    return record_options(e for e in library.every(spec.target) if all(e[name] == value for name, value in offered))


@dataclass
class Field:
    form: "RecordForm"
    spec: Spec

    @property
    def name(self) -> str:
        """Of its inputs."""
        return self.form.prefix + self.spec.name

    @cached_property
    def texts(self) -> list[str]:
        if isinstance(self.spec, TraitList):
            return [", ".join(trait["uid"] for trait in self.form.traits)]
        return input_texts(self.spec, self.form.entry[self.spec.name])

    @property
    def text(self) -> str:
        return self.texts[-1] if self.texts else ""

    @property
    def editable(self) -> bool:
        return self.form.user.is_designer or self.spec.section.art

    @property
    def applies(self) -> bool:
        return self.spec.applies(self.form.entry)

    @property
    def conditions(self) -> str:
        """For the script that shows and hides fields."""
        when = {self.form.prefix + name: list(map(str, allowed)) for name, allowed in self.spec.conditions.items()}
        return orjson.dumps(when).decode() if when else ""

    @cached_property
    def options(self) -> Options:
        match self.spec:
            case StatusRef() if self.form.own_status:
                return (*reference_options(self.form.draft, self.spec), (self.form.own_status, _("This status")))
            case Referring():
                return reference_options(self.form.draft, self.spec)
            case Choice() | Choices():
                return _as_options(self.spec.reader.labels.items())
            case TagPattern():
                others = [
                    tag
                    for tag in dict.fromkeys([*self.texts, *custom_tags(self.form.draft)])
                    if tag and tag not in Element.values
                ]
                return _as_options([*Element.choices, *((tag, tag) for tag in others)])
            case Placements():
                return _as_options(MapItem.choices)
            case Tags():
                return _as_options(Element.choices)
        return ()

    @property
    def needs_search(self) -> bool:
        return len(self.options) > LONGEST_DROPDOWN or (
            isinstance(self.spec, Ref) and self.text not in ("", *(key for key, _label in self.options))
        )


class RecordForm:
    prefix = ""
    """Of its inputs' names, where it lies within another record's form."""
    own_status = ""
    """The index of the status whose form that is, until it has been saved."""

    def __init__(self, draft: Draft, kind: Kind, entry: Entry, user: User) -> None:
        self.draft, self.kind, self.entry, self.user = draft, kind, entry, user
        specs = [spec for spec in kind.specs.values() if not (kind.is_single and spec.section is IDENTITY)]
        self.fields = [Field(self, spec) for spec in specs]

    @cached_property
    def traits(self) -> list[Entry]:
        keys = self.entry.get("traits")
        found = {trait["id"]: trait for trait in self.draft.versioned(TRAIT, keys, "id")} if keys else {}
        return [found[key] for key in keys or () if key in found]

    @cached_property
    def trait_forms(self) -> list["TraitForm"]:
        return TraitForm.cards(self.draft, self.traits, self.user, self.kind, self.entry)

    @cached_property
    def tune_url(self) -> str:
        """Up to the field's name. The lab measures duels, in which enemies and waves take no part."""
        if not (self.entry["uid"] and self.user.is_designer) or self.kind.key in ("enemy", "wave"):
            return ""
        record = self.kind.key if self.kind.is_single else f"{self.kind.key}.{self.entry['id']}"
        return f"{reverse('lab_vary')}?vary={record}."

    def sections(self) -> Iterator[tuple[Section, list[Field]]]:
        return ((section, list(fields)) for section, fields in groupby(self.fields, lambda field: field.spec.section))

    def marks(self, *, skip: tuple[str, ...] = ()) -> str:
        marked = [field for field in self.fields if field.editable and field.spec.name not in skip]
        return orjson.dumps({field.spec.name: mark(field.texts) for field in marked}).decode()

    def state(self) -> dict[str, Any]:
        """What an open page needs to carry on from this version."""
        texts = {field.name: field.texts for field in self.fields}
        return {"version": self.entry["version"], "marks": self.marks(), "texts": texts}


class TraitForm(RecordForm):
    """On its own page or, given a `key`, as a card in its owner's form. That key is or will be its uid."""

    def __init__(self, draft: Draft, entry: Entry, user: User, key: str = "", sharers: Sequence[Use] = ()) -> None:
        super().__init__(draft, TRAIT, entry, user)
        self.key, self.prefix, self.sharers = key, key and f"{key}-", sharers
        self.named = {field.spec.name: field for field in self.fields}

    @classmethod
    def cards(cls, draft: Draft, traits: Sequence[Entry], user: User, kind: Kind, owner: Entry) -> list["TraitForm"]:
        saved = {trait["uid"] for trait in traits if trait["uid"]}
        uses = [use for use in draft.uses_of(TRAIT, saved) if use.record["uid"] != owner["uid"]] if saved else []
        cards = []
        for trait in traits:
            sharers = [use for use in uses if use.target_uid == trait["uid"]]
            cards.append(card := cls(draft, trait, user, trait["uid"] or str(uuid.uuid4()), sharers))
            # By uid, which a new trait has once it is saved, and a renamed one keeps.
            is_measured = user.is_designer and kind.key != "enemy"
            card.tune_url = f"{reverse('lab_vary')}?vary=trait.{card.key}." if is_measured else ""
            card.own_status = "" if owner["uid"] else str(owner.get("index", ""))
        return cards

    def sections(self) -> Iterator[tuple[Section, list[Field]]]:
        """The sentence holds the others."""
        return (found for found in super().sections() if found[0] is IDENTITY)

    @property
    def hidden_inputs(self) -> dict[str, str]:
        """A new trait counts as touched throughout, except for its id, which is made up unless one is typed."""
        uid = self.entry["uid"]
        marks = self.marks(skip=() if uid else tuple(self.named.keys() - {"id"}))
        values = {"uid": uid, "version": str(self.entry["version"]) if uid else "", "marks": marks}
        return {f"_{self.prefix}{name}": value for name, value in values.items()}

    @property
    def tried_on(self) -> str:
        """The owner that its own page previews, as its kind and uid."""
        return next((f"{use.kind.key} {use.record['uid']}" for use in self.sharers), "")

    @property
    def sentence(self) -> str:
        return trait_sentence(self.draft, self.entry)

    @property
    def vocabulary(self) -> dict[str, Any]:
        functions = {"min(": _("the smaller"), "max(": _("the larger"), "abs(": _("without its sign")}
        names = name_words(_("the trait's status")) | functions
        return {"effects": EFFECTS_OF, "names": names, "ownStatus": self.own_status}

    def clauses(self) -> list[tuple[str, list[tuple[str, Field]]]]:
        """Each line's first word, and its fields with the word that leads to each."""
        when = {"event": "", "condition": pgettext("trait", "if")}
        then = {
            **dict.fromkeys(("effect", "stat", "operation", "spell_id", "amount"), ""),
            "scale": "×",
            "status": pgettext("trait", "counting stacks of"),
            "damage_type": pgettext("trait", "as"),
            "target": pgettext("trait", "on"),
            "radius": pgettext("trait", "within"),
            "duration": pgettext("trait", "for"),
        }
        limits = {name: str(TRAIT.specs[name].label).lower() for name in ("chance", "cooldown", "uses")}
        lines = {_("When"): when, _("Then"): then, pgettext("trait", "With"): limits}
        return [(lead, [(word, self.named[name]) for name, word in words.items()]) for lead, words in lines.items()]
