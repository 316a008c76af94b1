from django.urls import path

from workshop.pages.branch_links import in_branches
from workshop.pages.exchange import views

urlpatterns = [
    in_branches(
        path("workshop/files/", views.files, name="files"),
        path("workshop/files/import/", views.import_files, name="import"),
        path("workshop/files/export/", views.export, name="export"),
    ),
]
