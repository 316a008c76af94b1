from django.apps import AppConfig

from accounts.players.signals import avatar_dropped


class WorkshopConfig(AppConfig):
    name = "workshop"

    def ready(self) -> None:
        from workshop.pages.art.avatars import erase_if_unused

        avatar_dropped.connect(erase_if_unused)
