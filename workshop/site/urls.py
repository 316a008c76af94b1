from django.urls import include, path

from workshop.pages.branch_links import in_branches
from workshop.site import errors, views
from workshop.site.api import api

urlpatterns = [
    in_branches(
        path("", views.home, name="home"),
        path("workshop/", views.home, name="workshop"),
    ),
    path("healthz", views.health, name="health"),
    path("translations/<slug:edition>/<slug:language>.js", views.script_translations, name="script_translations"),
    path("api/v1/", api.urls),
    # First, or rankings/seasons/ would be taken for a board.
    path("", include("battle.game.pages.urls")),
    path("", include("accounts.pages.urls")),
    path("", include("workshop.pages.editor.urls")),
    path("", include("workshop.pages.exchange.urls")),
    path("", include("workshop.pages.art.urls")),
    path("", include("workshop.pages.urls")),
    path("", include("workshop.pages.branches.urls")),
    path("", include("battle.lab.pages.urls")),
    path("", include("battle.previews.urls")),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
