from typing import Any

from battle.game.builds.opening import open_release
from workshop.management.base import SiteCommand


class Command(SiteCommand):
    help = "Bring the house builds and the gallery's filters up to the current release now, as `serve` does by itself."

    def handle(self, *args: Any, **options: Any) -> None:
        open_release()
