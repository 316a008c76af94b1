from contextlib import suppress

from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import PlayerStats, Season, User
from accounts.models.seasons import STAGES
from accounts.players import season_closing
from accounts.players.locking import players_locked
from accounts.players.moderation.log import log_act
from accounts.players.phrases import phrase
from accounts.players.progress import set_ratings
from accounts.players.refusals import NotAllowed
from accounts.players.seasons import current_season, season_being_closed
from battle.game.builds.ratings import Skill
from battle.game.seasons.terms import season_if_ended
from battle.models import PlayerBuild
from workshop.content.catalogue import Entry


def end_season(admin: User | None, number: int, tuning: Entry) -> Season:
    """Takes the number, so that asking twice cannot end two. With many players, `close_season` has to follow."""
    season = season_if_ended(tuning)
    with players_locked():
        current = current_season()
        if number < current:
            raise NotAllowed(_("Season %(number)s has already ended.") % {"number": number})
        if number > current or number != season.number:
            raise NotAllowed(_("Season %(number)s has not begun.") % {"number": number})
        if earlier := season_being_closed():
            raise NotAllowed(_("Season %(number)s is still being closed.") % {"number": earlier.number})
        season.save(force_insert=True)
        log_act(admin, phrase(gettext_lazy("Ended season %(number)s"), number=number))
    if season.rows_expected < len(STAGES) * season_closing.PLAYERS_A_STEP:
        with suppress(season_closing.Overtaken):
            while not season.closed:
                season_closing.take_step(season)
    return season


def draw_ratings_in(season: Season, stats: list[PlayerStats]) -> None:
    """Players' ratings only: a build's is the record of its loadout, and the house builds' anchor the scale."""
    rated = [each for each in stats if each.rating is not None]
    for each in rated:
        skill = Skill.of(each).moved_to(season.drawn_in(each.rating or 0))
        each.rating, each.rating_mu = skill.points, skill.mu
    set_ratings(rated)
    defenders = PlayerBuild.objects.filter(owner__in=[each.pk for each in rated], active=True)
    rating = PlayerStats.objects.filter(user=OuterRef("owner")).values("rating")
    defenders.exclude(defends_at=None).update(defends_at=Subquery(rating))
