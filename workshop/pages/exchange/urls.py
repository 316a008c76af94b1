from django.urls import path

from workshop.pages.exchange import views

urlpatterns = [
    path("workshop/files/", views.files, name="files"),
    path("workshop/files/import/", views.import_files, name="import"),
    path("workshop/files/export/", views.export, name="export"),
]
