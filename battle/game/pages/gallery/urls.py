from django.urls import path

from battle.game.pages.gallery import views

urlpatterns = [
    path("gallery/", views.gallery, name="gallery"),
    path("gallery/compare/", views.compare, name="compare"),
    path("gallery/practice/", views.practice, name="practice"),
    path("build/<int:pk>/", views.build_page, name="build"),
    path("build/<int:pk>/poster.png", views.poster, name="build_poster"),
]
