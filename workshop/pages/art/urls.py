from django.urls import path, re_path

from workshop.art import playing, serving
from workshop.pages.art import as_typed, avatars, batch_review, fitting, views
from workshop.pages.branch_links import in_branches
from workshop.specs.scalars import HASH

urlpatterns = [
    re_path(rf"^sprites/(?P<digest>{HASH.pattern})\.png$", serving.uploaded_png, name="sprite"),
    re_path(rf"^sprites/(?P<digest>{HASH.pattern})\.sheet\.png$", playing.sheet, name="sprite_sheet"),
    re_path(rf"^sprites/(?P<digest>{HASH.pattern})\.moving\.png$", playing.moving, name="moving_sprite"),
    re_path(rf"^sounds/(?P<digest>{HASH.pattern})\.ogg$", serving.uploaded_ogg, name="sound"),
    path("sprites/drawn/<slug:recipe>.<slug:mark>.png", serving.drawn, name="drawn_sprite"),
    path("avatars/<slug:avatar_id>.png", avatars.avatar, name="avatar"),
    path("avatars/upload/", avatars.upload_avatar, name="avatar_upload"),
    in_branches(
        path("workshop/art/", views.art, name="art"),
        path("workshop/art/batch/", batch_review.review_uploads, name="art_review"),
        path("workshop/art/batch/apply/", batch_review.apply_uploads, name="art_apply"),
        path("workshop/art/batch/target/", batch_review.upload_target, name="art_target"),
        path("workshop/art/arena/", as_typed.arena_preview, name="art_arena"),
        path("workshop/art/drawn/<slug:kind>/<slug:field>/", as_typed.drawn_preview, name="art_drawn"),
        path("workshop/art/fitting/<slug:kind>/<slug:field>/", fitting.fitting, name="art_fitting"),
        path("workshop/art/<slug:folder>/<slug:record_id>/", views.inspector, name="art_place"),
    ),
]
