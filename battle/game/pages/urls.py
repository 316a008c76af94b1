from django.urls import path

from battle.game.pages import build_editor, builds, ladder, moderation, play, profile, seasons, shop, usage
from battle.game.pages.gallery import build, comparison, field
from battle.game.pages.gallery import views as gallery
from battle.game.pages.welcome import views as welcome
from battle.models.matches import Mode

urlpatterns = [
    path("welcome/fights/<int:number>.json", welcome.fight, name="welcome_fight"),
    path("play/", play.home, name="play"),
    path("play/daily-reward/", play.claim, name="claim_daily_reward"),
    path("play/achievements/", play.achievements, name="achievements"),
    path("players/<str:username>/play/", profile.fragment, name="profile_play"),
    path("builds/", builds.my_builds, name="my_builds"),
    path("builds/new/", build_editor.editor, name="new_build"),
    path("builds/loadout/", build_editor.refresh, name="player_loadout"),
    path("builds/<int:pk>/edit/", build_editor.editor, name="edit_build"),
    path("builds/<int:pk>/copy/", builds.copy, name="copy_build"),
    path("builds/<int:pk>/share/", builds.share, name="share_build"),
    path("builds/<int:pk>/favourite/", builds.favourite, name="favourite_build"),
    path("builds/<int:pk>/activate/", builds.activate, name="activate_build"),
    path("builds/<int:pk>/fit/", builds.fit_own_items, name="fit_own_items"),
    path("builds/<int:pk>/seen/", builds.mark_seen, name="mark_build_seen"),
    path("builds/<int:pk>/delete/", builds.delete, name="delete_build"),
    path("gallery/", gallery.gallery, name="gallery"),
    path("gallery/chosen/", comparison.chosen, name="chosen_builds"),
    path("gallery/compare/", comparison.compare, name="compare"),
    path("gallery/practice/", comparison.practice, name="practice"),
    path("build/<int:pk>/", build.page, name="build"),
    path("build/<int:pk>/field/", field.against_the_field, name="build_field"),
    path("build/<int:pk>/against/<int:rival>/replay.json", field.replay, name="build_replay"),
    path("build/<int:pk>/poster.png", build.poster, name="build_poster"),
    path("build/<int:pk>/report/", moderation.report_build, name="report_build"),
    path("workshop/moderation/<uuid:identity>/build/<int:number>/", moderation.take_down_build, name="take_down_build"),
    path("play/ladder/", ladder.fight, {"mode": Mode.LADDER}, name="play_ladder"),
    path("play/gauntlet/", ladder.fight, {"mode": Mode.GAUNTLET}, name="play_gauntlet"),
    path("play/matches/", ladder.matches, name="matches"),
    path("play/matches/<int:pk>/", ladder.match_page, name="match"),
    path("play/matches/<int:pk>/save/", ladder.save, name="save_match"),
    path("play/matches/<int:pk>/duels/<int:index>/", ladder.duel, {"as_page": True}, name="match_duel"),
    path("play/matches/<int:pk>/duels/<int:index>/data/", ladder.duel, name="match_duel_data"),
    path("rankings/seasons/", seasons.seasons, name="seasons"),
    path("workshop/seasons/", seasons.manage, name="manage_seasons"),
    path("workshop/seasons/<int:number>/end/", seasons.end, name="end_season"),
    path("usage/", usage.page, name="usage"),
    path("shop/", shop.shop, name="shop"),
    path("shop/<slug:kind>/<slug:item_id>/", shop.item_page, name="item"),
    path("shop/<slug:kind>/<slug:item_id>/advice/", shop.advice, name="item_advice"),
    path("shop/<slug:kind>/<slug:item_id>/buy/", shop.buy_item, name="buy_item"),
]
