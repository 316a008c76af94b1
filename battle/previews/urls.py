from django.urls import include, path

from battle.previews import views, wave_curve
from workshop.pages.branch_links import in_branches

urlpatterns = [
    in_branches(
        path("matchup/", views.matchup, name="matchup"),
        path("previews/<slug:topic>/", views.report, name="preview"),
        path("previews/<slug:topic>/choices/", views.choices, name="preview_choices"),
        path("previews/<slug:topic>/replay/", views.replay, name="preview_replay"),
        path("previews/<slug:topic>/save/", views.save, name="preview_save"),
        path("workshop/previews/wave-curve/", wave_curve.curve, name="wave_curve"),
    ),
    path("", include("battle.replays.urls")),
]
