"""Enums' keys as players read them: in their own language only. The team's pages and files keep 「中文 English」."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Choices
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.models import Role
from accounts.models.resources import RESOURCE_NAMES, Resource
from workshop.specs.enums import (
    ActionKind,
    AimMode,
    ArenaLook,
    CoreFeature,
    Counter,
    DamageType,
    Element,
    EnemyType,
    HitControl,
    Hook,
    Language,
    LogicOp,
    MapItem,
    RecipeMatch,
    SpellType,
    Stacking,
    Topology,
    TriggerOn,
    WeaponKind,
)

WORDS: Mapping[type[Choices], Mapping[Any, StrOrPromise]] = {
    Resource: RESOURCE_NAMES,
    WeaponKind: {
        WeaponKind.MELEE: pgettext_lazy("choice", "Melee"),
        WeaponKind.RANGED: pgettext_lazy("choice", "Ranged"),
    },
    AimMode: {
        AimMode.FOLLOW_SPIN: pgettext_lazy("choice", "Follows the spin"),
        AimMode.SEEK_NEAREST: pgettext_lazy("choice", "Nearest target"),
    },
    HitControl: {
        HitControl.NONE: pgettext_lazy("choice", "None"),
        HitControl.STUN: pgettext_lazy("choice", "Stun"),
        HitControl.SLOW: pgettext_lazy("choice", "Slow"),
        HitControl.KNOCKBACK: pgettext_lazy("choice", "Knockback"),
    },
    Hook: {
        Hook.ON_HIT: pgettext_lazy("choice", "On a hit"),
        Hook.ON_TICK: pgettext_lazy("choice", "Every tick"),
        Hook.ON_WALL_COLLISION: pgettext_lazy("choice", "On a wall bounce"),
        Hook.ON_FIRE_PROJECTILE: pgettext_lazy("choice", "On firing"),
    },
    MapItem: {
        MapItem.OBSTACLE: pgettext_lazy("choice", "Obstacle"),
        MapItem.GRAVITY_DEVICE: pgettext_lazy("choice", "Gravity device"),
        MapItem.SPEED_BOOST: pgettext_lazy("choice", "Speed boost"),
        MapItem.DAMAGE_BOOST: pgettext_lazy("choice", "Damage boost"),
    },
    ArenaLook: {
        ArenaLook.STADIUM: pgettext_lazy("choice", "Stadium"),
        ArenaLook.GARDEN: pgettext_lazy("choice", "Garden"),
        ArenaLook.SPEEDWAY: pgettext_lazy("choice", "Speedway"),
        ArenaLook.WHIRLPOOL: pgettext_lazy("choice", "Whirlpool"),
        ArenaLook.CRUCIBLE: pgettext_lazy("choice", "Crucible"),
        ArenaLook.TEMPLE: pgettext_lazy("choice", "Temple"),
        ArenaLook.GLACIER: pgettext_lazy("choice", "Glacier"),
        ArenaLook.GROVE: pgettext_lazy("choice", "Grove"),
    },
    Element: {
        Element.FIRE: pgettext_lazy("choice", "Fire"),
        Element.ICE: pgettext_lazy("choice", "Ice"),
        Element.LIGHTNING: pgettext_lazy("choice", "Lightning"),
        Element.WATER: pgettext_lazy("choice", "Water"),
        Element.POISON: pgettext_lazy("choice", "Poison"),
    },
    SpellType: {
        SpellType.ACTION: pgettext_lazy("choice", "Action"),
        SpellType.MODIFIER: pgettext_lazy("choice", "Modifier"),
        SpellType.TRIGGER: pgettext_lazy("choice", "Trigger"),
        SpellType.LOGIC: pgettext_lazy("choice", "Logic"),
    },
    ActionKind: {
        ActionKind.PROJECTILE: pgettext_lazy("choice", "Projectile"),
        ActionKind.ZONE: pgettext_lazy("choice", "Zone"),
        ActionKind.SUMMON: pgettext_lazy("choice", "Summon"),
    },
    TriggerOn: {
        TriggerOn.HIT: pgettext_lazy("choice", "On a hit"),
        TriggerOn.EXPIRE: pgettext_lazy("choice", "On expiring"),
        TriggerOn.TIMER: pgettext_lazy("choice", "After a delay"),
    },
    LogicOp: {
        LogicOp.EVERY_N_SHOTS: pgettext_lazy("choice", "Every few readings"),
        LogicOp.IF_HP_BELOW: pgettext_lazy("choice", "When HP is low"),
        LogicOp.IF_ENEMY_NEARBY: pgettext_lazy("choice", "When an enemy is near"),
        LogicOp.LOOP: pgettext_lazy("choice", "Repeat"),
    },
    DamageType: {
        DamageType.PHYSICAL: pgettext_lazy("choice", "Physical"),
        DamageType.FIRE: pgettext_lazy("choice", "Fire"),
        DamageType.ICE: pgettext_lazy("choice", "Ice"),
        DamageType.LIGHTNING: pgettext_lazy("choice", "Lightning"),
        DamageType.POISON: pgettext_lazy("choice", "Poison"),
        DamageType.ARCANE: pgettext_lazy("choice", "Arcane"),
    },
    RecipeMatch: {
        RecipeMatch.ADJACENT: pgettext_lazy("choice", "Side by side"),
        RecipeMatch.ANYWHERE: pgettext_lazy("choice", "Anywhere in the deck"),
    },
    Topology: {
        Topology.LINEAR: pgettext_lazy("choice", "Row"),
        Topology.MATRIX: pgettext_lazy("choice", "Grid"),
        Topology.CIRCUIT: pgettext_lazy("choice", "Ring"),
    },
    CoreFeature: {
        CoreFeature.NONE: pgettext_lazy("choice", "None"),
        CoreFeature.PERSISTENT_MEMORY: pgettext_lazy("choice", "Memory"),
        CoreFeature.DUAL_STREAM: pgettext_lazy("choice", "Two streams"),
        CoreFeature.ALWAYS_CAST_LAST: pgettext_lazy("choice", "Always casts the last card"),
        CoreFeature.SHUFFLE_DECK: pgettext_lazy("choice", "Shuffles the deck"),
        CoreFeature.INFINITE_SPELLS: pgettext_lazy("choice", "Endless spells"),
    },
    Stacking: {
        Stacking.REFRESH: pgettext_lazy("choice", "Starts again"),
        Stacking.INTENSITY: pgettext_lazy("choice", "Grows stronger"),
        Stacking.INDEPENDENT: pgettext_lazy("choice", "Each by itself"),
    },
    EnemyType: {
        EnemyType.BASIC: pgettext_lazy("choice", "Basic"),
        EnemyType.FAST: pgettext_lazy("choice", "Fast"),
        EnemyType.ARMORED: pgettext_lazy("choice", "Armoured"),
        EnemyType.ELITE: pgettext_lazy("choice", "Elite"),
        EnemyType.MINI_BOSS: pgettext_lazy("choice", "Mini-boss"),
        EnemyType.BOSS: pgettext_lazy("choice", "Boss"),
    },
    Counter: {
        Counter.LADDER_MATCHES: pgettext_lazy("choice", "Ladder matches"),
        Counter.LADDER_WINS: pgettext_lazy("choice", "Ladder wins"),
        Counter.DUELS_WON: pgettext_lazy("choice", "Duels won"),
        Counter.CLEAN_SWEEPS: pgettext_lazy("choice", "Clean sweeps"),
        Counter.SPELL_WINS: pgettext_lazy("choice", "Wins with a deck"),
        Counter.GAUNTLET_RUNS: pgettext_lazy("choice", "Gauntlet runs"),
        Counter.WAVES_CLEARED: pgettext_lazy("choice", "Waves cleared"),
        Counter.ITEMS_BOUGHT: pgettext_lazy("choice", "Items bought"),
        Counter.DAILY_REWARDS: pgettext_lazy("choice", "Daily rewards"),
        Counter.BUILDS_COPIED: pgettext_lazy("choice", "Builds copied"),
        Counter.BUILDS_SHARED: pgettext_lazy("choice", "Builds shared"),
        Counter.BEST_WAVE: pgettext_lazy("choice", "Most waves in a run"),
        Counter.WIN_STREAK: pgettext_lazy("choice", "Wins in a row"),
        Counter.LOGIN_STREAK: pgettext_lazy("choice", "Days in a row"),
        Counter.LEVEL: pgettext_lazy("choice", "Level"),
        Counter.FRIENDS: pgettext_lazy("choice", "Friends"),
        Counter.QUESTS_COMPLETED: pgettext_lazy("choice", "Quests completed"),
        Counter.PLAY_MINUTES: pgettext_lazy("choice", "Minutes played"),
    },
    Language: {
        Language.ENGLISH: pgettext_lazy("choice", "English"),
        Language.CHINESE: pgettext_lazy("choice", "Chinese"),
        Language.DUTCH: pgettext_lazy("choice", "Dutch"),
    },
    Role: {
        Role.ADMIN: pgettext_lazy("choice", "Admin"),
        Role.DESIGNER: pgettext_lazy("choice", "Designer"),
        Role.ARTIST: pgettext_lazy("choice", "Artist"),
        Role.PLAYER: pgettext_lazy("choice", "Player"),
    },
}


def choice_words(enum: type[Choices], key: Any) -> str:
    """A key that the enum lacks, such as a custom tag, stands for itself."""
    return str(WORDS[enum].get(key, key))
