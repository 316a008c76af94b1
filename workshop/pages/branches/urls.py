from django.urls import path

from workshop.pages.branches import listing, review

urlpatterns = [
    path("workshop/branches/", listing.branches, name="branches"),
    path("workshop/branches/<str:name>/", review.review, name="branch"),
    path("workshop/reviews/<int:number>/", review.review_by_number, name="branch_by_number"),
]
