import zlib

import pytest

from battle.models import Audience, Job, Replay
from tests.battle.previews.helpers import ask, attribute, counts, words
from tests.helpers import update
from workshop.store.draft import Draft


@pytest.fixture
def report(starter):
    """Made while the blade did 1 damage. The release has 5.5, and the draft 40."""
    update("weapon", "basic_blade", base_damage=1)
    frozen = Draft().gather(("build", "default_blade"), ("build", "default_blaster"), ("map", "default_arena"))
    job = Job.objects.create(kind="matchup", settings={}, engine_version=1, catalogue=zlib.compress(frozen.to_json()))
    update("weapon", "basic_blade", base_damage=40)
    return f"report-{job.pk}"


def test_the_team_chooses_the_content_and_sees_which_is_private(team, report):
    wins = [counts(ask(team, "matchup", content=content))[0] for content in (report, "release", "draft", "")]
    assert wins[0] < wins[1] < wins[2] == wins[3]
    for content, shown in ((report, report), ("release", "release"), ("", "draft")):
        answer = ask(team, "matchup", part="preview_choices", content=content)
        assert f'<option value="{shown}" selected>' in answer.text
        assert ("Team only" in words(answer)) == (content != "release")


def test_an_outsider_is_told_that_a_teams_link_gives_the_release(client, report):
    released = counts(ask(client, "matchup"))
    for content in ("draft", report):
        assert counts(ask(client, "matchup", content=content)) == released
        assert "only the team sees" in words(ask(client, "matchup", part="preview_choices", content=content))
    for content in ("", "release"):
        assert not attribute(ask(client, "matchup", part="preview_choices", content=content), "complaint")


def test_a_replay_of_a_reports_content_is_the_teams(team, report):
    ask(team, "matchup", {}, "preview_save", content=report)
    assert Replay.objects.get().audience == Audience.TEAM


def test_a_deleted_report_gives_no_other_figures(team, report):
    Job.objects.all().delete()
    assert "is gone" in words(ask(team, "matchup", content=report), 422)
