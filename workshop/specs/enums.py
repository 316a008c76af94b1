"""Every enum, once: the stored key and its 「中文 English」 label, for forms, API and files alike."""

from django.db.models import Choices, IntegerChoices, TextChoices

from accounts.models import Role
from accounts.models.resources import Resource


class WeaponKind(TextChoices):
    MELEE = "Melee", "近战 Melee"
    RANGED = "Ranged", "远程 Ranged"


class AimMode(TextChoices):
    FOLLOW_SPIN = "FollowSpin", "随旋转 FollowSpin"
    SEEK_NEAREST = "SeekNearestTarget", "瞄准最近 SeekNearestTarget"


class HitControl(TextChoices):
    NONE = "None", "无 None"
    STUN = "Stun", "眩晕 Stun"
    SLOW = "Slow", "减速 Slow"
    KNOCKBACK = "Knockback", "击退 Knockback"


class Hook(TextChoices):
    ON_HIT = "OnHit", "命中时 OnHit"
    ON_TICK = "OnTick", "每帧 OnTick"
    ON_WALL_COLLISION = "OnWallCollision", "撞墙时 OnWallCollision"
    ON_FIRE_PROJECTILE = "OnFireProjectile", "射击时 OnFireProjectile"


class MapItem(TextChoices):
    OBSTACLE = "Obstacle", "障碍 Obstacle"
    GRAVITY_DEVICE = "GravityDevice", "引力装置 GravityDevice"
    SPEED_BOOST = "SpeedBoost", "加速区 SpeedBoost"
    DAMAGE_BOOST = "DamageBoost", "增伤区 DamageBoost"


class ArenaLook(IntegerChoices):
    STADIUM = 0, "赛场 Stadium"
    GARDEN = 1, "庭园 Garden"
    SPEEDWAY = 2, "赛道 Speedway"
    WHIRLPOOL = 3, "漩涡 Whirlpool"
    CRUCIBLE = 4, "熔炉 Crucible"
    TEMPLE = 5, "神殿 Temple"
    GLACIER = 6, "冰川 Glacier"
    GROVE = 7, "林地 Grove"


class Element(TextChoices):
    FIRE = "tag:fire", "火 Fire"
    ICE = "tag:ice", "冰 Ice"
    LIGHTNING = "tag:lightning", "雷 Lightning"
    WATER = "tag:water", "水 Water"
    POISON = "tag:poison", "毒 Poison"


class SpellType(IntegerChoices):
    ACTION = 0, "动作 ACTION"
    MODIFIER = 1, "修饰 MODIFIER"
    TRIGGER = 2, "触发 TRIGGER"
    LOGIC = 3, "逻辑 LOGIC"


class ActionKind(TextChoices):
    PROJECTILE = "projectile", "弹道 Projectile"
    ZONE = "zone", "毒池 Zone"
    SUMMON = "summon", "召唤 Summon"


class TriggerOn(TextChoices):
    HIT = "hit", "命中 hit"
    EXPIRE = "expire", "消失 expire"
    TIMER = "timer", "定时 timer"


class LogicOp(TextChoices):
    EVERY_N_SHOTS = "every_n_shots", "每 N 次 every_n_shots"
    IF_HP_BELOW = "if_hp_below", "生命低于 if_hp_below"
    IF_ENEMY_NEARBY = "if_enemy_nearby", "附近有敌 if_enemy_nearby"
    LOOP = "loop", "循环 loop"


class DamageType(IntegerChoices):
    PHYSICAL = 0, "物理 Physical"
    FIRE = 1, "火 Fire"
    ICE = 2, "冰 Ice"
    LIGHTNING = 3, "雷 Lightning"
    POISON = 4, "毒 Poison"
    ARCANE = 5, "奥术 Arcane"


class StatusType(IntegerChoices):
    """The indexes that the game knows. A status that a designer adds takes a higher one."""

    NONE = 0, "无 None"
    BURN = 1, "燃烧 Burn"
    FREEZE = 2, "冻结 Freeze"
    POISON = 3, "中毒 Poison"
    WET = 4, "潮湿 Wet"
    OILY = 5, "沾油 Oily"
    STUN = 6, "眩晕 Stun"
    COMBO = 7, "连击 Combo"
    VULN = 8, "易伤 Vuln"


class RecipeMatch(TextChoices):
    ADJACENT = "adjacent", "相邻 adjacent"
    ANYWHERE = "anywhere_in_deck", "卡组内任意 anywhere_in_deck"


class Topology(IntegerChoices):
    LINEAR = 0, "线性 LINEAR"
    MATRIX = 1, "矩阵 MATRIX"
    CIRCUIT = 2, "电路 CIRCUIT"


class CoreFeature(IntegerChoices):
    NONE = 0, "无 None"
    PERSISTENT_MEMORY = 1, "记忆 PERSISTENT_MEMORY"
    DUAL_STREAM = 2, "双流 DUAL_STREAM"
    ALWAYS_CAST_LAST = 3, "末位施法 ALWAYS_CAST_LAST"
    SHUFFLE_DECK = 4, "洗牌 SHUFFLE_DECK"
    INFINITE_SPELLS = 5, "无限法术 INFINITE_SPELLS"


class Stacking(IntegerChoices):
    REFRESH = 0, "刷新 REFRESH"
    INTENSITY = 1, "叠层 INTENSITY"
    INDEPENDENT = 2, "独立 INDEPENDENT"


class EnemyType(IntegerChoices):
    BASIC = 0, "杂兵 Basic"
    FAST = 1, "快速 Fast"
    ARMORED = 2, "护甲 Armored"
    ELITE = 3, "精英 Elite"
    MINI_BOSS = 4, "首领 MiniBoss"
    BOSS = 5, "终焉 Boss"


class Boss(IntegerChoices):
    NONE = -1, "无 None"
    MINI_BOSS = 4, "首领 MiniBoss"
    BOSS = 5, "终焉 Boss"


class TraitEvent(TextChoices):
    ALWAYS = "always", "始终 always"
    START = "start", "入场时 start"
    INTERVAL = "interval", "每隔一段时间 interval"
    DEALING = "dealing", "造成伤害时 dealing"
    TAKING = "taking", "承受伤害时 taking"
    HIT = "hit", "命中后 hit"
    HURT = "hurt", "被命中后 hurt"
    CLASH = "clash", "碰撞时 clash"
    WALL = "wall", "撞墙时 wall"
    FIRE = "fire", "射击时 fire"
    CAST = "cast", "施法时 cast"
    KILL = "kill", "击杀时 kill"
    FALL = "fall", "将倒下时 fall"


class TraitEffect(TextChoices):
    STAT = "stat", "改变属性 stat"
    AMPLIFY = "amplify", "伤害倍率 amplify"
    DAMAGE = "damage", "造成伤害 damage"
    HEAL = "heal", "治疗 heal"
    SHIELD = "shield", "护盾 shield"
    MANA = "mana", "法力 mana"
    STATUS = "status", "施加状态 status"
    CLEANSE = "cleanse", "净化 cleanse"
    PUSH = "push", "击退 push"
    CAST = "cast", "施放法术 cast"


class TraitTarget(TextChoices):
    SELF = "self", "自身 self"
    OTHER = "other", "对方 other"
    NEXT = "next", "下一个敌人 next"
    AROUND = "around", "周围敌人 around"
    AROUND_OTHER = "around_other", "对方周围 around_other"


class TraitStat(TextChoices):
    SPIN_HP_MAX = "spin_hp_max", "生命上限 spin_hp_max"
    RADIUS = "radius", "半径 radius"
    MOVE_SPEED = "move_speed", "移动速度 move_speed"
    ACCEL = "accel", "加速度 accel"
    STABILITY = "stability", "稳定性 stability"
    SPIN_EFFICIENCY = "spin_efficiency", "旋转效率 spin_efficiency"
    DAMAGE_OUT_MULT = "damage_out_mult", "造成伤害 damage_out_mult"
    DAMAGE_IN_MULT = "damage_in_mult", "承受伤害 damage_in_mult"
    FIRE_RATE_MULT = "fire_rate_mult", "射速 fire_rate_mult"
    CAST_DELAY = "cast_delay", "施法间隔 cast_delay"
    RECHARGE_TIME = "recharge_time", "充能时间 recharge_time"
    MANA_MAX = "mana_max", "法力上限 mana_max"
    MANA_REGEN = "mana_regen", "法力回复 mana_regen"


class StatOperation(TextChoices):
    ADD = "add", "加上 add"
    MUL = "mul", "乘以 mul"
    AT_LEAST = "at_least", "至少 at_least"
    AT_MOST = "at_most", "至多 at_most"


class Language(TextChoices):
    """Those that content is written in. Traditional Chinese is converted from Simplified."""

    ENGLISH = "en", "英文 English"
    CHINESE = "zh", "中文 Chinese"
    DUTCH = "nl", "荷兰文 Dutch"


class Counter(TextChoices):
    """What an achievement or a quest counts."""

    LADDER_MATCHES = "ladder_matches", "天梯场次 ladder_matches"
    LADDER_WINS = "ladder_wins", "天梯胜场 ladder_wins"
    DUELS_WON = "duels_won", "获胜对局 duels_won"
    CLEAN_SWEEPS = "clean_sweeps", "全胜场次 clean_sweeps"
    SPELL_WINS = "spell_wins", "带卡组获胜 spell_wins"
    GAUNTLET_RUNS = "gauntlet_runs", "闯关次数 gauntlet_runs"
    WAVES_CLEARED = "waves_cleared", "累计波次 waves_cleared"
    ITEMS_BOUGHT = "items_bought", "购买物品 items_bought"
    DAILY_REWARDS = "daily_rewards", "领取每日奖励 daily_rewards"
    BUILDS_COPIED = "builds_copied", "复制配装 builds_copied"
    BUILDS_SHARED = "builds_shared", "分享配装 builds_shared"
    BEST_WAVE = "best_wave", "单次最多波次 best_wave"
    WIN_STREAK = "win_streak", "连胜 win_streak"
    LOGIN_STREAK = "login_streak", "连续登录 login_streak"
    LEVEL = "level", "等级 level"
    FRIENDS = "friends", "好友 friends"
    QUESTS_COMPLETED = "quests_completed", "完成任务 quests_completed"
    PLAY_MINUTES = "play_minutes", "游玩分钟 play_minutes"


LIFETIME_COUNTERS = frozenset(
    {
        Counter.BUILDS_SHARED,
        Counter.BEST_WAVE,
        Counter.WIN_STREAK,
        Counter.LOGIN_STREAK,
        Counter.LEVEL,
        Counter.FRIENDS,
        Counter.QUESTS_COMPLETED,
        Counter.PLAY_MINUTES,
    }
)

ENUMS: dict[str, type[Choices]] = {
    "weapon_kind": WeaponKind,
    "aim_mode": AimMode,
    "hit_control": HitControl,
    "hook": Hook,
    "map_item": MapItem,
    "arena_look": ArenaLook,
    "element": Element,
    "spell_type": SpellType,
    "action_kind": ActionKind,
    "trigger_on": TriggerOn,
    "logic_op": LogicOp,
    "damage_type": DamageType,
    "status": StatusType,
    "match": RecipeMatch,
    "topology": Topology,
    "core_feature": CoreFeature,
    "stacking": Stacking,
    "enemy_type": EnemyType,
    "boss": Boss,
    "trait_event": TraitEvent,
    "trait_effect": TraitEffect,
    "trait_target": TraitTarget,
    "trait_stat": TraitStat,
    "stat_operation": StatOperation,
    "counter": Counter,
    "language": Language,
    "resource": Resource,
    "role": Role,
}
