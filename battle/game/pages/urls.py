from django.urls import include, path

from battle.game.pages import profile, views

urlpatterns = [
    path("play/", views.home, name="play"),
    path("play/daily-reward/", views.claim, name="claim_daily_reward"),
    path("play/achievements/", views.achievements, name="achievements"),
    path("players/<str:username>/play/", profile.fragment, name="profile_play"),
    path("", include("battle.game.pages.build_urls")),
    path("", include("battle.game.pages.gallery.urls")),
    path("", include("battle.game.pages.ladder_urls")),
    path("", include("battle.game.pages.shop_urls")),
]
