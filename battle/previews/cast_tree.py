"""The dummy trial's casts in words: what applied, what was skipped, and which recipe fired and why."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from battle.simulator import BUDGET_LABELS, TICKS_PER_SECOND, B, Node, Source
from workshop.content.catalogue import Entry, Library
from workshop.content.decks import DeckReading, is_gate
from workshop.content.resonances import Link
from workshop.content.trait_words import trait_sentence
from workshop.specs.base import local_digits
from workshop.specs.enums import Element, Hook, RecipeMatch, SpellType, TraitEffect
from workshop.specs.player_words import choice_words
from workshop.specs.text import title

MOST_LINES = 300


@dataclass
class Line:
    kind: str
    depth: int
    tick: int
    text: str
    figure: str = ""
    notes: list[str] = field(default_factory=list)
    spell: Entry | None = None
    effect: str = ""
    """A trait's."""

    @property
    def seconds(self) -> float:
        return self.tick / TICKS_PER_SECOND


def _figure(number: float, sign: str = "") -> str:
    return local_digits(f"{number:{sign}.4g}")


class CastTree:
    def __init__(self, library: Library, reading: DeckReading, casts: list[Node]) -> None:
        self.library, self.reading = library, reading
        self.lines: list[Line] = []
        self.is_cut_short = False
        self._described: set[Source] = set()
        self._add(casts, 0)

    def _add(self, nodes: list[Node], depth: int) -> None:
        for node in nodes:
            if len(self.lines) == MOST_LINES:
                self.is_cut_short = True
                return
            line = Line(node.kind, depth, round(node.seconds * TICKS_PER_SECOND), "")
            if node.spell:
                line.spell = self.library.entry("spell", node.spell)
                line.text = title(line.spell)
            self._word(node, line)
            self.lines.append(line)
            self._add(node.children, depth + 1)

    def _cards(self, slots: tuple[int, ...]) -> dict[str, str]:
        return {"cards": ", ".join(title(self.reading.card(slot)) for slot in slots)}

    def _reason(self, link: Link) -> str:
        givers = zip(link.slots, link.tags, strict=True)
        cards = [f"{title(self.reading.card(slot))} ({choice_words(Element, tag)})" for slot, tag in givers]
        if len(cards) > 2:
            return " + ".join(cards)
        words = {"one": cards[0], "other": cards[1]}
        if link.recipe["match"] == RecipeMatch.ADJACENT:
            return _("%(one)s lies next to %(other)s") % words
        return _("%(one)s and %(other)s are both in the deck") % words

    def _loops_before(self, action: int | None) -> tuple[int, ...]:
        group = next((group.slots for group in self.reading.groups if group.slots[-1] == action), ())
        logic = self.reading.of_type(group, SpellType.LOGIC)
        return tuple(slot for slot in logic if not is_gate(self.reading.card(slot)))

    def _action_notes(self, node: Node) -> list[str]:
        notes = [_("with %(cards)s") % self._cards(node.slots)] if node.slots else []
        if loops := self._loops_before(node.slot):
            notes.append(_("repeated by %(cards)s") % self._cards(loops))
        for link in node.links:
            if node.slot is None:
                notes.append(_("free, from %(recipe)s") % {"recipe": title(link.recipe)})
            else:
                notes.append(f"{title(link.recipe)} ×{_figure(link.recipe['damage_mul'])}")
        if node.trigger is not None:
            notes.append(_("carries a payload for %(cards)s") % self._cards((node.trigger,)))
        return notes

    def _word_trait(self, node: Node, source: Source, line: Line) -> None:
        """Only its first line has its sentence."""
        trait = self.library.entry("trait", source.id)
        line.text = title(trait)
        line.notes = [_("on the dummy")] if source.side == B else []
        if source not in self._described:
            self._described.add(source)
            line.notes.append(trait_sentence(self.library, trait))
        line.figure = {
            TraitEffect.HEAL: _("heals %(hp)s HP") % {"hp": _figure(node.gained)},
            TraitEffect.SHIELD: _("shield %(hp)s HP") % {"hp": _figure(node.gained, "+")},
            TraitEffect.AMPLIFY: f"×{_figure(node.value)}",
            TraitEffect.DAMAGE: f"{_figure(node.value)} HP",
            TraitEffect.MANA: f"{_figure(node.value, '+')} MP",
            TraitEffect.PUSH: f"{_figure(node.value)} m",
        }.get(trait["effect"], "")
        line.effect = trait["effect"]

    def _word(self, node: Node, line: Line) -> None:
        match node.kind:
            case "cast":
                line.text, line.figure = _("Cast"), f"{_figure(node.mana)} MP"
            case "skipped":
                line.text, line.figure = _("Skipped: dearer than the core's mana"), f"{_figure(node.mana)} MP"
                line.notes = [self._cards(node.slots)["cards"]]
            case "hook" | "trait" if node.source:
                self._word_trait(node, node.source, line)
            case "hook":
                line.text = _("Hook: %(hook)s") % {"hook": choice_words(Hook, node.hook)}
            case "gate":
                line.notes = [_("open") if node.open else _("shut, skipping %(cards)s") % self._cards(node.slots)]
            case "action":
                line.figure, line.notes = f"{_figure(node.damage)} HP", self._action_notes(node)
            case "resonance":
                line.text, line.notes = title(node.links[0].recipe), [self._reason(node.links[0])]
            case "payload":
                line.spell, line.text = None, _("Payload released by %(spell)s") % {"spell": line.text}
            case "budget" if node.source and node.budget is not None:
                line.text, line.figure = node.source.name(self.library), f"×{node.times}"
                line.notes = [str(BUDGET_LABELS[node.budget])]
