from argparse import ArgumentParser
from typing import Any

import orjson
from django.core.management.base import CommandError

from accounts.models import Season
from accounts.players.refusals import NotAllowed
from accounts.players.season_closing import close_season
from accounts.players.seasons import season_being_closed
from battle.game.seasons.ending import end_season
from battle.game.seasons.terms import SeasonOutlook, outlook_of
from workshop.management.base import SiteCommand
from workshop.store.releases.current import ReleasedContent


class Command(SiteCommand):
    help = "Previews or ends the season that is being played."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        preview = actions.add_parser("preview", help="say what ending it now would do")
        preview.add_argument("--json", action="store_true", help="print only JSON")
        end = actions.add_parser("end", help="archive its boards, pay its prizes and draw ratings to the middle")
        end.add_argument("number", type=int, metavar="NUMBER", help="the current season's, so that a repeat ends none")
        actions.add_parser("close", help="go on with an end that was cut short, as `serve` does by itself")

    def handle(self, *args: Any, action: str, number: int = 0, json: bool = False, **options: Any) -> None:
        if action == "preview":
            outlook = outlook_of(ReleasedContent.current().catalogue.tuning)
            self.stdout.write(orjson.dumps(outlook.summary).decode() if json else "\n".join(_described(outlook)))
            return
        season = season_being_closed()
        if action == "end" and (season is None or season.number != number):
            try:
                season = end_season(None, number, ReleasedContent.current().catalogue.tuning)
            except NotAllowed as refusal:
                raise CommandError(str(refusal)) from None
        self._tenths_told = 0
        close_season(self._report)
        self.stdout.write(f"Season {season.number} is closed." if season else "No season is waiting to be closed.")

    def _report(self, season: Season) -> None:
        if self._tenths_told < (tenths := season.percent_done // 10) < 10:
            self._tenths_told = tenths
            self.stderr.write(f"Closing season {season.number}: {10 * tenths}%", style_func=str)


def _described(outlook: SeasonOutlook) -> list[str]:
    season = outlook.season
    lines = [f"Ending season {season.number} now would"]
    lines += [f"  archive the {board} board: {size} players" for board, size in outlook.sizes.items()]
    lines += [
        f"  pay {prize['amount']} {prize['resource']} for places {prize['first']} to {prize['last'] or 'the last'}: "
        f"{players} players"
        for prize, players in outlook.winners
    ]
    lines.append(f"  draw each rating {season.pull}% of the way to the average, {season.middle}")
    return [*lines, f"To do so, run `spinforge season end {season.number}`."]
