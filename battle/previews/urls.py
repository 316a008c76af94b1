from django.urls import include, path

urlpatterns = [path("", include("battle.replays.urls"))]
