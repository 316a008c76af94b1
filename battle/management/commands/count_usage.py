from typing import Any

from battle.game.ladder.usage.census import take_census
from workshop.management.base import SiteCommand


class Command(SiteCommand):
    help = "Count what people play on the ladder now, rather than when `serve` next would."

    def handle(self, *args: Any, **options: Any) -> None:
        census = take_census()
        if options["verbosity"]:
            self.stdout.write(f"Counted in {census.seconds:.1f} s.")
