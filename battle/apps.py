from importlib import import_module

from django.apps import AppConfig


class BattleConfig(AppConfig):
    name = "battle"

    def ready(self) -> None:
        import_module("battle.lab.studies")
        import_module("battle.lab.reports.leavers")
        import_module("battle.lab.reports.tryouts")
        import_module("battle.game.receivers")
        import_module("battle.replays.receivers")
        import_module("battle.replays.unused_uploads")
