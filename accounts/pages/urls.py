from django.contrib.auth.views import LogoutView
from django.urls import path

from accounts.pages import account, boards, entry, passwords, people, reporting, social, wallet
from accounts.pages.moderation import measures
from accounts.pages.moderation import views as moderation

urlpatterns = [
    path("sign-in/", entry.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("sign-up/", entry.sign_up, name="sign_up"),
    path("first-admin/<slug:secret>/", entry.first_admin, name="first_admin"),
    path("invitation/<slug:secret>/", entry.accept_invitation, name="invitation"),
    path("language/", entry.set_language, name="set_language"),
    path("forgot-password/", passwords.forgot_password, name="forgot_password"),
    path("reset/<uidb64>/<token>/", passwords.ResetPassword.as_view(), name="password_reset_confirm"),
    path("account/", account.account, name="account"),
    path("account/settings/", account.player_settings, name="settings"),
    path("account/security/", account.security, name="security"),
    path("account/tokens/", account.tokens, name="tokens"),
    path("account/tokens/<int:token_id>/revoke/", account.revoke_token, name="revoke_token"),
    path("account/data/", account.own_data, name="own_data"),
    path("account/data/download/", account.download_own_data, name="download_own_data"),
    path("wallet/", wallet.wallet, name="wallet"),
    path("notices/", social.notices, name="notices"),
    path("friends/", social.friends, name="friends"),
    path("online/", social.online, name="online"),
    path("players/<str:username>/", social.profile, name="profile"),
    path("players/<str:username>/friendship/", social.friendship, name="friendship"),
    path("players/<str:username>/report/", reporting.report_player, name="report_player"),
    path("rankings/", boards.leaderboard, name="leaderboards"),
    path("rankings/<slug:board>/", boards.leaderboard, name="leaderboard"),
    path("rankings/seasons/<int:number>/<slug:board>/", boards.leaderboard, name="season_board"),
    path("workshop/people/", people.people, name="people"),
    path("workshop/people/sign-up/", people.set_sign_up, name="set_sign_up"),
    path("workshop/people/<uuid:identity>/role/", people.set_role, name="set_role"),
    path("workshop/people/<uuid:identity>/reset-link/", people.reset_link, name="reset_link"),
    path("workshop/people/invitations/<int:invitation_id>/revoke/", people.revoke_invitation, name="revoke_invitation"),
    path("workshop/moderation/", moderation.complaints, name="complaints"),
    path("workshop/moderation/banned/", moderation.banned, name="banned"),
    path("workshop/moderation/log/", moderation.admin_log, name="admin_log"),
    path("workshop/moderation/<uuid:identity>/", moderation.person, name="person"),
    path("workshop/moderation/<uuid:identity>/<slug:key>/", measures.take_measure, name="take_measure"),
    path(
        "workshop/moderation/<uuid:identity>/dismiss/<int:up_to>/",
        moderation.dismiss_complaints,
        name="dismiss_complaints",
    ),
]
