from django.urls import path

from battle.game.pages import ladder as views
from battle.models.matches import Mode

urlpatterns = [
    path("play/ladder/", views.fight, {"mode": Mode.LADDER}, name="play_ladder"),
    path("play/gauntlet/", views.fight, {"mode": Mode.GAUNTLET}, name="play_gauntlet"),
    path("play/matches/", views.matches, name="matches"),
    path("play/matches/<int:pk>/", views.match_page, name="match"),
    path("play/matches/<int:pk>/save/", views.save, name="save_match"),
    path("play/matches/<int:pk>/duels/<int:index>/", views.duel, {"as_page": True}, name="match_duel"),
    path("play/matches/<int:pk>/duels/<int:index>/data/", views.duel, name="match_duel_data"),
]
