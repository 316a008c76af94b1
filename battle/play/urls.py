from django.urls import include, path

from battle.play import profile, views

urlpatterns = [
    path("play/", views.home, name="play"),
    path("play/daily-reward/", views.claim, name="claim_daily_reward"),
    path("play/achievements/", views.achievements, name="achievements"),
    path("players/<str:username>/play/", profile.fragment, name="profile_play"),
    path("", include("battle.builds.urls")),
    path("", include("battle.gallery.urls")),
    path("", include("battle.ladder.urls")),
    path("", include("battle.shop.urls")),
]
