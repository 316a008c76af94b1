"""Players as the API and the data download give them."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Annotated, Literal
from uuid import UUID

from django.conf import settings
from django.urls import reverse
from ninja import Schema
from pydantic import ConfigDict, Field

from accounts.models import DailyLogin, Payment, PlayerSettings, SeasonPlace, User
from accounts.players.daily import next_reset, todays_login
from accounts.players.phrases import worded
from accounts.players.progress import figures_of
from accounts.players.wallet import balances

FLOAT32_MAX = 3.4e38
Coordinate = Annotated[float, Field(ge=-FLOAT32_MAX, le=FLOAT32_MAX, allow_inf_nan=False, strict=True)]
Volume = Annotated[int, Field(ge=0, le=100, strict=True)]
Switch = Annotated[bool, Field(strict=True)]


class Detail(Schema):
    detail: str | list[dict[str, object]]


class Closed(Schema):
    """Refuses keys that it does not know, so that a client learns at once that it cannot set its own XP."""

    model_config = ConfigDict(extra="forbid")


class Position(Schema):
    x: Coordinate
    y: Coordinate
    scene: Annotated[str, Field(max_length=64, pattern=r"^[^\x00-\x1f]*$")]
    direction: Annotated[int, Field(ge=0, le=3, strict=True, description="0 down, 1 up, 2 left, 3 right")]


class PositionChange(Position, Closed):
    pass


class Settings(Schema):
    music_volume: int
    sfx_volume: int
    notifications: bool
    language: str
    show_online_status: bool

    @staticmethod
    def resolve_language(chosen: PlayerSettings) -> str:
        return chosen.language or settings.LANGUAGE_CODE


class SettingsChange(Closed):
    """A key that is left out or null keeps its value."""

    music_volume: Volume | None = None
    sfx_volume: Volume | None = None
    notifications: Switch | None = None
    language: Literal["en", "zh-hans", "zh-hant", "nl"] | None = None
    show_online_status: Switch | None = None


class ProfileChange(Closed):
    display_name: Annotated[str, Field(max_length=30)] | None = None
    avatar_id: Annotated[str, Field(max_length=64, description="stock-1 to stock-24")] | None = None


class Named(Schema):
    identity: UUID
    username: str
    display_name: str
    shown_name: str = Field(description="The display name, marked if it could pass for someone else's. Show this one.")
    avatar_id: str
    avatar_url: str

    @staticmethod
    def resolve_avatar_url(player: User) -> str:
        return reverse("avatar", args=[player.avatar_id])


class Stats(Schema):
    level: int
    experience: int
    experience_needed: int
    total_experience: int
    quests_completed: int
    items_collected: int
    friends_count: int
    rating: int | None
    gauntlet_waves: int
    gauntlet_seconds: float


class Login(Schema):
    date: date
    streak: int
    reward_claimed: bool


class Earned(Schema):
    achievement_id: str
    earned_at: datetime


class Me(Named):
    created_at: datetime
    last_seen: datetime
    is_online: bool
    play_time_minutes: int = Field(validation_alias="stats.play_time_minutes")
    email: str
    role: str
    stats: Stats
    resources: dict[str, int]
    settings: Settings
    position: Position
    achievements: list[Earned]
    daily_login: Login
    next_reset: datetime

    @staticmethod
    def resolve_resources(user: User) -> dict[str, int]:
        return balances(user)

    @staticmethod
    def resolve_daily_login(user: User) -> DailyLogin:
        return todays_login(user)

    @staticmethod
    def resolve_next_reset(user: User) -> datetime:
        return next_reset()


@dataclass(frozen=True)
class Seen:
    """A player with what one request adds or hides. The overlay's attributes stand in for the player's own."""

    player: User
    overlay: object

    def __getattr__(self, name: str) -> object:
        return getattr(self.overlay if hasattr(self.overlay, name) else self.player, name)


class Player(Named):
    """Presence that the player hides is null, and only friends are given a position."""

    created_at: datetime
    stats: Stats
    is_online: bool
    last_seen: datetime | None
    play_time_minutes: int | None
    position: Position | None


class Movement(Schema):
    resource_type: str
    change: int
    balance: int


class Paid(Schema):
    id: int
    created_at: datetime
    reason: str
    xp: int
    entries: list[Movement]

    @staticmethod
    def resolve_reason(payment: Payment) -> str:
        return worded(payment.reason)


class SeasonPrize(Schema):
    first: int = Field(description="The best rank on the rating board that it is for.")
    last: int | None = Field(description="The worst, or null for all that follow.")
    resource: str
    amount: int


class PastPlace(Schema):
    season: int = Field(validation_alias="season_id")
    board: str
    rank: int
    stats: dict[str, int | float]
    prize: SeasonPrize | None

    @staticmethod
    def resolve_stats(place: SeasonPlace) -> dict[str, float]:
        return figures_of(place.score, place.board)
