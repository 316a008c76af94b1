from django.urls import path

from battle.game.pages import build_editor as editing
from battle.game.pages import builds as views

urlpatterns = [
    path("builds/", views.my_builds, name="my_builds"),
    path("builds/new/", editing.editor, name="new_build"),
    path("builds/loadout/", editing.refresh, name="player_loadout"),
    path("builds/<int:pk>/edit/", editing.editor, name="edit_build"),
    path("builds/<int:pk>/copy/", views.copy, name="copy_build"),
    path("builds/<int:pk>/share/", views.share, name="share_build"),
    path("builds/<int:pk>/activate/", views.activate, name="activate_build"),
    path("builds/<int:pk>/fit/", views.fit_own_items, name="fit_own_items"),
    path("builds/<int:pk>/seen/", views.mark_seen, name="mark_build_seen"),
    path("builds/<int:pk>/delete/", views.delete, name="delete_build"),
]
