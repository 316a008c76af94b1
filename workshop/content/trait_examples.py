"""Traits to start from. Together they show every sort of mechanic that a trait can express."""

from dataclasses import dataclass
from typing import Any

from workshop.content.catalogue import Entry, Library
from workshop.content.kinds import KINDS
from workshop.specs.enums import ActionKind, DamageType, SpellType, StatusType

SUMMON, OWNER = "summon", "owner"


@dataclass(frozen=True)
class Example:
    key: str
    name: str
    name_zh: str
    name_nl: str
    owner: str
    """The kind of record that it suits best."""
    traits: tuple[dict[str, Any], ...]
    """What sets each of its traits apart from a blank one. A few mechanics take two."""
    needs: StatusType | str | None = None
    """A status of the game's, any SUMMON spell, or its OWNER as the status."""

    def entries(self, library: Library, owner: Entry | None = None) -> list[dict[str, Any]]:
        """Whole entries. What it needs and the library lacks is left empty, for the designer to choose."""
        shared = {**KINDS["trait"].defaults, "uid": "", "name": self.name, "name_zh": self.name_zh}
        shared |= {"name_nl": self.name_nl, **self._needed(library, owner)}
        return [
            {**shared, "id": f"{self.key}_{number}" if number > 1 else self.key, **values}
            for number, values in enumerate(self.traits, 1)
        ]

    def _needed(self, library: Library, owner: Entry | None) -> dict[str, Any]:
        if self.needs == SUMMON:
            actions = (spell for spell in library.every("spell") if spell["type"] == SpellType.ACTION)
            return {"spell_id": next((it["id"] for it in actions if it["action_kind"] == ActionKind.SUMMON), None)}
        if self.needs == OWNER and owner and "index" in owner:
            return {"status": owner["index"]}
        index = StatusType.COMBO if self.needs == OWNER else self.needs
        return {"status": int(index)} if index and library.get("status", index, "index") else {}


def _trait(event: str, effect: str, amount: float = 1, **values: Any) -> dict[str, Any]:
    trait = {"event": event, "effect": effect, "amount": amount, **values}
    return {name: KINDS["trait"].specs[name].parse(value) for name, value in trait.items()}


FROZEN, WAS_FROZEN, FIVE_STACKS = "other.stacks > 0", "other.stacks_before > 0", "self.stacks >= 5"
# fmt: off
EXAMPLES = {example.key: example for example in (
    Example("life_steal", "Life steal", "吸血", "Levensroof", "weapon", (_trait("hit", "heal", 0.25, scale="damage"),)),
    Example("thorns", "Thorns", "荆棘", "Doornen", "chassis", (
        _trait("hurt", "damage", 0.3, scale="damage", target="other"),
    )),
    Example("regeneration", "Regeneration", "再生", "Herstel", "wheel", (_trait("interval", "heal", 1, cooldown=1),)),
    Example("barrier", "Barrier", "护罩", "Barrière", "wheel", (_trait("interval", "shield", 10, cooldown=10),)),
    Example("rage", "Rage", "狂怒", "Woede", "screw", (_trait("dealing", "amplify", scale="2 - self.hp_share"),)),
    Example("execute", "Execute", "斩杀", "Genadeslag", "weapon", (
        _trait("dealing", "amplify", 2, condition="other.hp_share < 0.3"),
    )),
    Example("shatter", "Shatter", "碎冰", "Verbrijzelen", "weapon", (
        _trait("dealing", "amplify", 2, condition=FROZEN),
        _trait("hit", "cleanse", condition=WAS_FROZEN, target="other", name="Thaw", name_zh="解冻", name_nl="Dooi"),
    ), needs=StatusType.FREEZE),
    Example("critical_hits", "Critical hits", "暴击", "Voltreffers", "weapon", (
        _trait("dealing", "amplify", 2, chance=0.2),
    )),
    Example("dodge", "Dodge", "闪避", "Ontwijken", "chassis", (_trait("taking", "amplify", 0, chance=0.15),)),
    Example("second_life", "Second life", "复活", "Tweede leven", "screw", (
        _trait("fall", "heal", 0.3, scale="self.hp_max", uses=1),
    )),
    Example("chain_lightning", "Chain lightning", "连锁闪电", "Kettingbliksem", "spell", (
        _trait("hit", "damage", 0.5, scale="damage", target="next", damage_type=DamageType.LIGHTNING),
    )),
    Example("explosion", "Explosion on a kill", "击杀爆炸", "Ontploffing na een zege", "weapon", (
        _trait("kill", "damage", 8, target="around_other", radius=5, damage_type=DamageType.FIRE),
    )),
    Example("wall_haste", "Haste off the wall", "撞墙加速", "Vaart van de muur", "shaft", (
        _trait("wall", "stat", 1.5, stat="move_speed", duration=2),
    )),
    Example("clash_mana", "Mana on a clash", "碰撞回蓝", "Botsmana", "core", (_trait("clash", "mana", 10),)),
    Example("sniper", "Sniper", "狙击", "Sluipschutter", "weapon", (
        _trait("dealing", "amplify", scale="1 + distance / 20"),
    )),
    Example("magnet", "Magnet", "磁铁", "Magneet", "wheel", (
        _trait("interval", "push", -1, target="around", radius=8, cooldown=0.5),
    )),
    Example("rapid_fire", "Rapid fire", "速射", "Snelvuur", "screw", (
        _trait("always", "stat", 1.25, stat="fire_rate_mult"),
    )),
    Example("speed_cap", "Speed cap", "限速", "Snelheidsgrens", "chassis", (
        _trait("always", "stat", 8, stat="move_speed", operation="at_most"),
    )),
    Example("enrage", "Enrage at half HP", "半血狂暴", "Razend bij halve HP", "enemy", (
        _trait("always", "stat", 2, stat="damage_out_mult", condition="self.hp_share <= 0.5"),
    )),
    Example("call_summons", "Call summons", "呼唤援军", "Helpers roepen", "enemy", (
        _trait("interval", "cast", cooldown=8),
    ), needs=SUMMON),
    Example("burst", "Burst at five stacks", "五层爆发", "Uitbarsting bij vijf stapels", "status", (
        _trait("hurt", "damage", 10, condition=FIVE_STACKS),
        _trait("hurt", "cleanse", condition=FIVE_STACKS, name="Spent stacks", name_zh="层数清空", name_nl="Stapels op"),
    ), needs=OWNER),
    Example("burning_arena", "Burning arena", "燃烧场地", "Brandende arena", "map", (
        _trait("interval", "damage", 2, condition="seconds >= 30", cooldown=1, damage_type=DamageType.FIRE),
    )),
    Example("healing_resonance", "Healing resonance", "治愈共鸣", "Helende resonantie", "resonance", (
        _trait("cast", "heal", 1),
    )),
    Example("purify", "Cleanse on a cast", "施法净化", "Zuiveren bij een spreuk", "core", (_trait("cast", "cleanse"),)),
)}
# fmt: on
