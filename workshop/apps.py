from django.apps import AppConfig

from accounts.players.signals import avatar_dropped, exporting


class WorkshopConfig(AppConfig):
    name = "workshop"

    def ready(self) -> None:
        from workshop.pages.art.avatars import erase_if_unused
        from workshop.store.branches.comments import reviews_by

        avatar_dropped.connect(erase_if_unused)
        exporting.connect(reviews_by)
