from django.http import HttpResponse
from django.urls import path

urlpatterns = [
    path("workshop/edit/<slug:kind>/", HttpResponse, name="record_list"),
    path("workshop/edit/<slug:kind>/<slug:record_id>/", HttpResponse, name="record_edit"),
]
