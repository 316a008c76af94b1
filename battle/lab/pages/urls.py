from django.urls import path

from battle.lab.pages import comparisons, usage, views
from workshop.pages.branch_links import in_branches

urlpatterns = [
    in_branches(
        path("workshop/lab/", views.home, name="lab"),
        path("workshop/lab/new/<slug:study>/", views.new, name="lab_new"),
        path("workshop/lab/vary/", views.vary, name="lab_vary"),
        path("workshop/lab/usage/", usage.page, name="lab_usage"),
        path("workshop/lab/release-check/", comparisons.check, name="lab_release_check"),
        path("workshop/lab/reports/<int:job_id>/", views.report, name="lab_report"),
        path("workshop/lab/reports/<int:job_id>/progress/", views.progress, name="lab_progress"),
        path("workshop/lab/reports/<int:job_id>/manage/", views.manage, name="lab_manage"),
        path("workshop/lab/reports/<int:job_id>/apply/", views.apply, name="lab_apply"),
    ),
    path("workshop/lab/compare/", comparisons.page, name="lab_compare"),
]
