"""What the game adds to a player's download of their data."""

from typing import Any

from accounts.models import User
from battle.game.api.schemas import MatchSummary, OwnBuild, build_data, match_data
from battle.game.builds.keeping import builds_of
from battle.game.edition import Edition
from battle.game.ladder.history import history
from battle.game.shop.items import Collection

BATCH = 2000


def sections_of(user: User) -> dict[str, Any]:
    edition, owned = Edition.current(), Collection(user)
    matches = (played for start in range(0, user.match_sides.count(), BATCH) for played in history(user, start, BATCH))
    return {
        "builds": [
            OwnBuild.model_validate(build_data(build, edition, owned)).model_dump(mode="json")
            for build in builds_of(user)
        ],
        "unlocks": [
            {**unlock, "id": (edition.catalogue.get(unlock["kind"], unlock["uid"], "uid") or {}).get("id")}
            for unlock in user.unlocks.order_by("id").values("kind", "uid", "bought_at")
        ],
        "goal_counters": dict(user.goal_counters.values_list("counter", "total")),
        "matches": [MatchSummary.model_validate(match_data(played)).model_dump(mode="json") for played in matches],
    }
