from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path
from django.views.i18n import set_language

sign_in = LoginView.as_view(template_name="accounts/sign_in.html")
urlpatterns = [
    path("sign-in/", sign_in, name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("language/", set_language, name="set_language"),
    # Names for other apps to link to until their pages land.
    path("sign-up/", sign_in, name="sign_up"),
    path("first-admin/<slug:secret>/", sign_in, name="first_admin"),
    path("players/<str:username>/", sign_in, name="profile"),
    path("rankings/", sign_in, name="leaderboards"),
    path("rankings/<slug:board>/", sign_in, name="leaderboard"),
    path("wallet/", sign_in, name="wallet"),
    path("friends/", sign_in, name="friends"),
    path("account/", sign_in, name="account"),
]
