from django.urls import path, re_path

from workshop.sprites import avatars, serving

urlpatterns = [
    re_path(r"^sprites/(?P<digest>[0-9a-f]{64})\.png$", serving.uploaded_png, name="sprite"),
    path("sprites/drawn/<slug:recipe>.<slug:mark>.png", serving.drawn, name="drawn_sprite"),
    path("avatars/<slug:avatar_id>.png", avatars.avatar, name="avatar"),
    path("avatars/upload/", avatars.upload_avatar, name="avatar_upload"),
]
