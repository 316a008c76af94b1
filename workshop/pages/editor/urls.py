from django.urls import path

from workshop.pages.branch_links import in_branches
from workshop.pages.editor import actions, pages, trait_cards

urlpatterns = [
    in_branches(
        path("workshop/edit/<slug:kind>/", pages.record_list, name="record_list"),
        path("workshop/edit/<slug:kind>/<slug:record_id>/", pages.record_edit, name="record_edit"),
        path("workshop/edit/<slug:kind>/<slug:record_id>/uses/", pages.record_uses, name="record_uses"),
        path("workshop/new/<slug:kind>/", pages.record_new, name="record_new"),
        path("workshop/rows/<slug:kind>/", pages.sidebar_rows, name="record_rows"),
        path("workshop/options/<slug:kind>/", pages.options, name="record_options"),
        path("workshop/check/<slug:kind>/", actions.check, name="record_check"),
        path("workshop/save/<slug:kind>/", actions.save, name="record_save"),
        path("workshop/delete/<slug:kind>/", actions.delete, name="record_delete"),
        path("workshop/traits/<slug:kind>/choices/", trait_cards.trait_choices, name="trait_choices"),
        path("workshop/traits/<slug:kind>/cards/", trait_cards.trait_cards, name="trait_cards"),
        path("workshop/loadout/", actions.draft_loadout, name="draft_loadout"),
    ),
]
