from django.utils.translation import gettext_lazy as _

from accounts.models.resources import Resource
from workshop.models.goals import reward_fields, xp_field
from workshop.models.record import HP, IDENTITY, METRES, PER_SECOND, SECONDS, SPEED, TIMES, Record, dutch_name
from workshop.specs import Choices, Number, Section, Whole
from workshop.specs.enums import Language

MOTION = Section(_("Motion"))
IMPACTS = Section(_("Impacts"))
MAP_ITEMS = Section(_("Map items"))
ENDLESS = Section(_("Endless run"), in_duels=False)
LADDER = Section(_("Ladder"), gameplay=False)
DAILY = Section(_("Daily reward"), gameplay=False)
WIN = Section(_("Reward for a ladder win"), gameplay=False)
LOSS = Section(_("Reward for a ladder loss or draw"), gameplay=False)
DEFENCE = Section(_("Reward for a defence"), gameplay=False)
GAUNTLET = Section(_("Reward for the gauntlet"), gameplay=False)
LEVEL_UP = Section(_("Reward for a new level"), gameplay=False)
SEASON = Section(_("End of a season"), gameplay=False)
CHAMPION = Section(_("Season prize for first place"), gameplay=False)
TOP_PLACES = Section(_("Season prize for the top places"), gameplay=False)
TOP_SHARE = Section(_("Season prize for the top share"), gameplay=False)
RATED = Section(_("Season prize for everyone else rated"), gameplay=False)
PUBLISHING = Section(_("Publishing"), gameplay=False)
BEST_PRIZE = _("A player gets only the best prize that they reach. 0 leaves its places to the next.")


class Tuning(Record):
    """The one record of numbers that hold for every battle."""

    name_nl = dutch_name(IDENTITY)
    max_speed = Number(MOTION, _("Top speed"), 30, 0, 100, unit=SPEED, help=_("No build launches faster."))
    spin_visual_k = Number(
        MOTION,
        _("Weapon spin"),
        2,
        0,
        20,
        unit="rad/m",
        help=_("How far a weapon turns per metre travelled."),
    )
    spin_drain_idle_per_sec = Number(
        MOTION, _("Idle drain"), 0.2, 0, 100, unit="HP/s", help=_("Divided by the shaft's spin efficiency.")
    )
    wall_bounce_damping = Number(
        IMPACTS, _("Wall bounce"), 1, 0, 1, unit=TIMES, help=_("The share of its speed that a top keeps.")
    )
    wall_damage_k = Number(IMPACTS, _("Wall damage"), 0.3, 0, 100, unit=HP, help=_("Taken at each bounce."))
    collision_damage_k = Number(
        IMPACTS, _("Clash damage"), 0.5, 0, 100, unit=TIMES, help=_("Damage per m/s of closing speed.")
    )
    top_collisions_restitution = Number(
        IMPACTS, _("Clash bounce"), 1, 0, 1, unit=TIMES, help=_("1 is fully elastic; 0 does not bounce.")
    )
    melee_speed_scale_k = Number(
        IMPACTS,
        _("Melee speed bonus"),
        0,
        0,
        10,
        unit=TIMES,
        help=_("Extra melee damage per m/s of own speed."),
    )
    obstacle_damage = Number(MAP_ITEMS, _("Obstacle damage"), 2, 0, 100, unit=HP, help=_("Taken at each bounce."))
    speed_boost_factor = Number(
        MAP_ITEMS,
        _("Speed boost"),
        1.5,
        0,
        5,
        unit=TIMES,
        help=_("Multiplies movement after touching the pad."),
    )
    speed_boost_duration = Number(
        MAP_ITEMS, _("Speed boost duration"), 3, 0, 60, unit=SECONDS, help=_("Counted from the last touch.")
    )
    damage_boost_factor = Number(
        MAP_ITEMS, _("Damage boost"), 1.5, 0, 10, unit=TIMES, help=_("Multiplies damage dealt from the pad.")
    )
    gravity_range = Number(
        MAP_ITEMS, _("Gravity range"), 3, 0, 12, unit=METRES, help=_("From the device to the top's rim.")
    )
    gravity_strength = Number(
        MAP_ITEMS, _("Gravity strength"), 3, 0, 60, unit=PER_SECOND, help=_("How fast a device turns a top.")
    )
    endless_waves = Whole(
        ENDLESS,
        _("Waves that repeat"),
        0,
        0,
        200,
        help=_("After the gauntlet, this many of its last waves return in turn. With 0 there is no endless run."),
    )
    endless_growth = Number(
        ENDLESS,
        _("Growth a wave"),
        1.2,
        1.1,
        3,
        unit=TIMES,
        help=_("Each endless wave multiplies the enemies' HP and damage by this once more."),
    )
    point_budget = Whole(LADDER, _("Point budget"), 100, 0, 100_000, help=_("The most that a ladder build may cost."))
    paid_ladder_matches = Whole(
        LADDER,
        _("Paid matches a day"),
        30,
        0,
        100_000,
        help=_("Later challenges count only for ratings and the day's quests."),
    )

    daily_xp = xp_field(DAILY, 40, _("Paid with each daily reward."))
    daily_reward, daily_resource = reward_fields(DAILY, 50, Resource.EIKELS, _("Paid on the first day of a streak."))
    daily_streak_bonus = Whole(DAILY, _("Streak bonus"), 10, 0, 100_000, help=_("Added for each further day."))
    daily_streak_days = Whole(DAILY, _("Longest streak"), 7, 1, 365, help=_("The reward stops growing on this day."))
    daily_quests = Whole(DAILY, _("Quests a day"), 6, 0, 20, help=_("When there are more, they are drawn by lot."))
    win_xp = xp_field(WIN, 40, _("Paid to a challenger who wins."))
    win_reward, win_resource = reward_fields(WIN, 8, Resource.EIKELS, _("Paid to a challenger who wins."))
    loss_xp = xp_field(LOSS, 15, _("Paid to a challenger who does not win."))
    loss_reward, loss_resource = reward_fields(
        LOSS, 30, Resource.BEUKENOOTJES, _("Paid to a challenger who does not win.")
    )
    defence_reward, defence_resource = reward_fields(
        DEFENCE, 40, Resource.BEUKENOOTJES, _("Paid when a player's shared build beats a challenger.")
    )
    paid_defences = Whole(
        DEFENCE, _("Paid defences a day"), 10, 0, 100_000, help=_("Later ones count only for ratings.")
    )
    wave_xp = xp_field(GAUNTLET, 6, _("Paid for each wave cleared."))
    wave_reward, wave_resource = reward_fields(GAUNTLET, 1, Resource.HOUT, _("Paid for each wave cleared."))
    paid_gauntlet_runs = Whole(
        GAUNTLET,
        _("Paid runs a day"),
        3,
        0,
        1000,
        help=_("Later runs count only for the best wave and the day's quests."),
    )
    level_reward, level_resource = reward_fields(LEVEL_UP, 25, Resource.EIKELS, _("Paid for each level gained."))
    season_pull = Whole(
        SEASON, _("Rating pull"), 50, 0, 100, unit="%", help=_("How much of the way to the average each rating goes.")
    )
    season_champion_reward, season_champion_resource = reward_fields(CHAMPION, 500, Resource.EIKELS, BEST_PRIZE)
    season_top_places = Whole(TOP_PLACES, _("Down to place"), 10, 1, 100_000, help=_("On the rating board."))
    season_top_reward, season_top_resource = reward_fields(TOP_PLACES, 250, Resource.EIKELS, BEST_PRIZE)
    season_share_percent = Whole(TOP_SHARE, _("Share of players"), 25, 1, 100, unit="%", help=_("On the rating board."))
    season_share_reward, season_share_resource = reward_fields(TOP_SHARE, 100, Resource.EIKELS, BEST_PRIZE)
    season_rated_reward, season_rated_resource = reward_fields(RATED, 30, Resource.EIKELS, BEST_PRIZE)
    languages = Choices(
        PUBLISHING,
        _("Languages"),
        Language.values,
        enum=Language,
        help=_("Those that the game ships in. Publishing warns of texts that these lack."),
    )
