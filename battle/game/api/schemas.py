"""Builds, matches and rewards as the API gives them. A player's download of their data uses the same shapes."""

from datetime import date, datetime
from typing import Literal, Self
from uuid import UUID

from ninja import Schema
from pydantic import Field

from accounts.players.phrases import worded
from battle.game.builds.details import LoadoutDetails
from battle.game.builds.versions import fields_of, version_of
from battle.game.ladder.history import Played
from battle.game.rewards.earnings import Gains, no_gains
from battle.game.shop.items import Inventory
from battle.models import PlayerBuild
from battle.models.matches import Mode, Result
from workshop.store.releases.current import ReleasedContent

Data = dict[str, object]


class Payout(Schema):
    xp: int
    resources: dict[str, int]
    level: int | None = Field(description="The level reached, if it rose.")
    goals: list[str] = Field(description="The quests and achievements completed.")

    @classmethod
    def of(cls, gains: Gains | None) -> Self:
        gains = gains or no_gains()
        return cls.model_validate({**gains, "goals": [worded(goal) for goal in gains["goals"]]})


class Author(Schema):
    identity: UUID
    username: str
    display_name: str
    shown_name: str


class BuildLoadout(Schema):
    top_id: str
    weapon_id: str
    shaft_id: str
    chassis_id: str
    screw_id: str
    core_id: str | None
    deck: list[str | None]


class SharedBuild(Schema):
    id: int
    name: str
    note: str
    author: Author | None = Field(description="Null for a house build.")
    loadout: BuildLoadout
    points: int
    shared_on: date | None
    rating: int | None
    matches: int
    wins: int
    copies: int
    problems: list[str] = Field(description="Why it may not fight. Empty for a legal build.")


class OwnBuild(SharedBuild):
    active: bool
    version: str = Field(description="Send it back with a change, so as not to undo a newer one.")


def build_data(build: PlayerBuild, release: ReleasedContent, owned: Inventory | None = None) -> Data:
    """With its owner's inventory, as its owner sees it."""
    details = LoadoutDetails.of(build, release)
    return {
        **{name: getattr(build, name) for name in ("id", "note", "matches", "wins", "copies", "active")},
        "name": build.title,
        "version": version_of(fields_of(build)),
        "author": build.owner,
        "loadout": details.loadout.values,
        "points": details.points,
        "shared_on": build.shared_at and build.shared_at.date(),
        "rating": build.shown_rating,
        "problems": details.problems(owned),
    }


class MatchDuel(Schema):
    result: Result
    seconds: float
    own_hp: float
    other_hp: float
    stopped: bool = Field(description="The work budget cut it short, so its draw decides nothing.")
    endless_waves: int | None = Field(description="How many it cleared. Null unless it reached the endless run.")


class MatchSummary(Schema):
    id: int
    mode: Mode
    played_at: datetime
    release: int
    engine_version: int
    map_id: str
    seed: int
    role: Literal["challenger", "defender"]
    result: Result
    score: int = Field(description="Duels won, or waves cleared, the endless run's included.")
    duels: list[MatchDuel]
    counted: bool = Field(description="False past a pair's or the gauntlet's daily limit, or if a duel was stopped.")
    capped: bool = Field(description="It came after the day's last paid fight of its sort, and so paid nothing itself.")
    build: int | None
    opponent: Author | None = Field(description="Null for a house build and for a hidden, banned or deleted player.")
    opposing_build: int | None = Field(description="Null unless it is shared.")
    rating: int | None
    rating_change: int
    earned: Payout
    saved: bool


def match_data(played: Played) -> Data:
    match, own = played.match, played.own
    of_match = ("id", "mode", "played_at", "release", "engine_version", "map_id", "seed", "counted")
    return {
        **{name: getattr(match, name) for name in of_match},
        **{name: getattr(own, name) for name in ("result", "score", "rating", "rating_change", "capped", "saved")},
        "role": "challenger" if own.challenger else "defender",
        "duels": played.duels,
        "build": own.build_id,
        "opponent": played.opponent,
        "opposing_build": played.opposing_build and played.opposing_build.pk,
        "earned": Payout.of(own.gains),
    }


class Slice(Schema):
    limit: int = Field(default=20, ge=1, le=100)
    offset: int = Field(default=0, ge=0, le=1_000_000)
