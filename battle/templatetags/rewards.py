from django import template

from accounts.models import User
from battle.game.rewards.limits import DailyLimit, daily_limits
from workshop.store.releases.current import ReleasedContent

register = template.Library()


@register.inclusion_tag("battle/game/ladder/paid_fights.html")
def paid_fights(user: User) -> dict[str, DailyLimit]:
    return daily_limits(user, ReleasedContent.current().catalogue.tuning)
