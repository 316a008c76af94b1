from django.urls import include, path

from battle.play import views

urlpatterns = [
    path("play/", views.home, name="play"),
    path("play/daily-reward/", views.claim, name="claim_daily_reward"),
    path("play/achievements/", views.achievements, name="achievements"),
    path("", include("battle.builds.urls")),
    path("", include("battle.gallery.urls")),
    path("", include("battle.shop.urls")),
]
