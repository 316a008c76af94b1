from django.urls import path

from workshop.pages.branches import actions, discussion, listing, review, settling

# A name is free again after a merge or a deletion, so actions and notices go by the branch's number.
urlpatterns = [
    path("workshop/branches/", listing.branches, name="branches"),
    path("workshop/branches/<str:name>/", review.review, name="branch"),
    path("workshop/reviews/policy/", listing.set_policy, name="merge_policy"),
    path("workshop/reviews/<int:number>/", review.review_by_number, name="branch_by_number"),
    path("workshop/reviews/<int:number>/checks/", settling.checks, name="branch_checks"),
    path("workshop/reviews/<int:number>/merge/", settling.merge, name="merge_branch"),
    path("workshop/reviews/<int:number>/approve/", actions.give_approval, name="approve_branch"),
    path("workshop/reviews/<int:number>/withdraw/", actions.withdraw, name="withdraw_approval"),
    path("workshop/reviews/<int:number>/ask/", actions.ask, name="ask_for_review"),
    path("workshop/reviews/<int:number>/delete/", actions.delete, name="delete_branch"),
    path("workshop/reviews/<int:number>/comment/", discussion.comment, name="comment"),
    path("workshop/reviews/<int:number>/comment/delete/", discussion.delete_comment, name="delete_comment"),
]
