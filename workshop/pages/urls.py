from django.urls import path

from workshop.pages import palette
from workshop.pages.branch_links import in_branches
from workshop.pages.grid import views as grid
from workshop.pages.history import activity
from workshop.pages.history import views as history
from workshop.pages.releases import patch_notes, unpublished
from workshop.pages.releases import views as releases
from workshop.pages.switching import views as switching
from workshop.pages.translations import views as translations

urlpatterns = [
    in_branches(
        path("workshop/activity/", activity.activity, name="activity"),
        path("workshop/activity/deleted/", history.deleted_records, name="deleted_records"),
        path("workshop/activity/<int:batch_id>/", history.batch_detail, name="batch"),
        path("workshop/activity/<int:batch_id>/undo/", history.undo_batch, name="undo_batch"),
        path("workshop/history/<slug:kind>/<uuid:uid>/", history.record_history, name="record_history"),
        path("workshop/history/<slug:kind>/<uuid:uid>/<int:version>/", history.restore_version, name="restore_version"),
        path("workshop/switch/", switching.switch, name="switch_branch"),
        path("workshop/find/", palette.find, name="find"),
        path("workshop/grid/<slug:kind>/", grid.grid, name="grid"),
        path("workshop/grid/<slug:kind>/rows/", grid.grid_rows, name="grid_rows"),
        path("workshop/grid/<slug:kind>/matches/", grid.grid_matches, name="grid_matches"),
        path("workshop/grid/<slug:kind>/numbers/", grid.grid_numbers, name="grid_numbers"),
        path("workshop/grid/<slug:kind>/save/", grid.grid_save, name="grid_save"),
        path("workshop/translations/", translations.translations, name="translations"),
        path("workshop/translations/workbook/", translations.translations_workbook, name="translations_workbook"),
        path("workshop/translations/starter/", translations.take_starter_translations, name="starter_translations"),
        path(
            "workshop/translations/<slug:kind>/<uuid:uid>/<slug:field>/<slug:language>/",
            translations.save_translation,
            name="save_translation",
        ),
    ),
    path("workshop/switch/menu/", switching.menu, name="branch_menu"),
    path("workshop/releases/", releases.releases, name="releases"),
    path("workshop/releases/compare/", releases.compare_releases, name="compare_releases"),
    path("workshop/releases/next/", unpublished.publish_page, name="publish"),
    path("workshop/releases/next/publish/", unpublished.publish_draft, name="publish_draft"),
    path("workshop/releases/next/discard/", unpublished.discard_change, name="discard_change"),
    path("workshop/releases/next/move/", unpublished.move_changes, name="move_changes"),
    path("workshop/releases/<int:number>/", releases.release_detail, name="release"),
    path("workshop/releases/<int:number>/roll-back/", releases.roll_back, name="roll_back"),
    path("patch-notes/", patch_notes.public_notes, name="patch_notes"),
    path("patch-notes/<int:number>/", patch_notes.public_notes, name="patch_notes"),
    path("patch-notes/<int:number>/<slug:language>.md", patch_notes.notes_file, name="patch_notes_file"),
]
