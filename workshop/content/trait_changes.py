"""A change to a trait as players meet it: as a change to each record that has it."""

from collections.abc import Iterator, Sequence

from workshop.content.catalogue import Entry, Library
from workshop.content.diff import FieldChange, RecordChange
from workshop.content.kinds import KINDS
from workshop.content.trait_words import trait_sentence
from workshop.content.traits import OWNER_KINDS
from workshop.models.record import TRAITS
from workshop.specs import Text, TraitList
from workshop.specs.text import title


def through_owners(changes: Sequence[RecordChange], old: Library, new: Library) -> list[RecordChange]:
    """The owners of changed traits take those traits' place, even if none of their own fields differs."""
    traits = {change.uid: change for change in changes if change.kind.key == "trait"}
    if not traits:
        return list(changes)
    found = {change.uid: change for change in changes}
    for library in (new, old):
        for key in OWNER_KINDS:
            for owner in (owner for owner in library.every(key) if owner["traits"]):
                for uid in traits.keys() & {trait["uid"] for trait in library.find("trait", owner["traits"])}:
                    found.pop(uid, None)
                    found.setdefault(owner["uid"], RecordChange(KINDS[key], owner["uid"], owner, owner, {}))
    order = list(KINDS.values())
    return sorted(found.values(), key=lambda change: (order.index(change.kind), change.entry["id"]))


def with_trait_sentences(
    fields: Sequence[FieldChange], change: RecordChange, old: Library, new: Library
) -> list[FieldChange]:
    """Those fields of the change, with the trait's sentence in place of whatever is about a trait."""
    own = [field for field in fields if change.kind.key != "trait" and not isinstance(field.spec, TraitList)]
    return [*own, *_sentence_changes(change, old, new)]


def _sentence_changes(change: RecordChange, old: Library, new: Library) -> Iterator[FieldChange]:
    before, after = _traits_in(old, change), _traits_in(new, change)
    for uid, trait in {**before, **after}.items():
        was = trait_sentence(old, before[uid]) if uid in before else ""
        now = trait_sentence(new, after[uid]) if uid in after else ""
        if was and now and title(before[uid]) != title(trait):
            yield _line(str(KINDS["trait"].label), title(before[uid]), title(trait))
        if was != now:
            yield _line(title(trait), was, now)


def _traits_in(library: Library, change: RecordChange) -> dict[str, Entry]:
    if not (entry := library.get(change.kind.key, change.uid, "uid")):
        return {}
    traits = [entry] if change.kind.key == "trait" else library.find("trait", entry.get("traits", ()))
    return {trait["uid"]: trait for trait in traits}


def _line(label: str, before: str, after: str) -> FieldChange:
    spec = Text(TRAITS, label)
    spec.name = "traits"
    return FieldChange(spec, before, after, {})
