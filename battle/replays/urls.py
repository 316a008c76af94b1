from django.urls import path

from battle.replays import views

urlpatterns = [
    path("replays/", views.shelf, name="replays"),
    path("replays/<slug:key>/", views.page, name="replay"),
    path("replays/<slug:key>/replay.json", views.data, name="replay_data"),
    path("replays/<slug:key>/poster.png", views.image, name="replay_image"),
    path("replays/<slug:key>/delete/", views.delete, name="replay_delete"),
]
