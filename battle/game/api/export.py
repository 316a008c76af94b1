"""What the game adds to a player's download of their data."""

from typing import Any

from accounts.models import User
from battle.game.api.schemas import MatchSummary, OwnBuild, build_data, match_data
from battle.game.ladder.history import history
from battle.game.shop.items import Inventory
from battle.models.builds import builds_of
from workshop.store.releases.current import ReleasedContent

AT_ONCE = 2000


def sections_of(user: User) -> dict[str, Any]:
    release, owned = ReleasedContent.current(), Inventory(user)
    matches = (
        played for start in range(0, user.match_sides.count(), AT_ONCE) for played in history(user, start, AT_ONCE)
    )
    return {
        "builds": [
            OwnBuild.model_validate(build_data(build, release, owned)).model_dump(mode="json")
            for build in builds_of(user)
        ],
        "unlocks": [
            {**unlock, "id": (release.catalogue.get(unlock["kind"], unlock["uid"], "uid") or {}).get("id")}
            for unlock in user.unlocks.order_by("id").values("kind", "uid", "bought_at")
        ],
        "favourites": list(user.favourites.order_by("id").values("build", "marked_at")),
        "goal_counters": dict(user.goal_counters.values_list("counter", "total")),
        "matches": [MatchSummary.model_validate(match_data(played)).model_dump(mode="json") for played in matches],
    }
