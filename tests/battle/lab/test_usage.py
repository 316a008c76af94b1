import pytest
from django.urls import reverse

from battle.lab.jobs.records import new_job
from battle.lab.studies import Meta
from battle.models import JobStatus
from tests.battle.game.game import release
from tests.battle.game.rated_sides import crowd, played
from tests.helpers import update
from workshop.content.kinds import KINDS
from workshop.store.draft import Draft

BLASTER = {"weapon_id": "basic_blaster"}
ORBS = {"core_id": "apprentice_core", "deck": ["tide_orb", "tide_orb"]}


@pytest.fixture
def report(starter, api_of, designer):
    return lambda **query: api_of(designer).get("/api/v1/lab/usage", query).json()


@pytest.fixture
def few_matches(starter, player):
    played([player], "wd", **BLASTER)
    played([player], "l")
    update("tuning", "tuning", win_xp=1)
    release()
    played([player], "w", **BLASTER)


@pytest.fixture
def meta(starter):
    """It expects decks of orbs, and finds the blaster dead."""

    def row(share, score, **loadout):
        return {"loadout": {**KINDS["build"].defaults, **loadout}, "share": share, "score": score}

    job, _content = new_job(Draft(), Meta(), None)
    mix = [row(0.5, 0.5, **ORBS), row(0.3, 0.51, **{**ORBS, "deck": ["tide_orb"]}), row(0.2, 0.49)]
    job.status, job.result = JobStatus.DONE, {"mix": mix, "archetypes": [mix[0], row(0, 0.1, **BLASTER)]}
    job.result["items"] = {
        "weapon.basic_blaster": {"share": 0, "best_score": 0.1},
        "weapon.basic_blade": {"share": 1, "best_score": 0.5},
        "shaft.standard_shaft": {"share": 1, "best_score": 0.5},
    }
    job.save()
    return job


def test_counts_by_match_are_as_they_were_in_the_first_release(few_matches, report):
    def blaster(**query):
        items = report(**query)["items"]
        [found] = (item for item in items if item["id"] == "basic_blaster")
        assert items[0]["pick_rate"] == 1 and items[-1]["score"] is found["rates"] is found["predicted"] is None
        return found["pick_rate"], found["score"]["value"]

    assert blaster() == (0.75, pytest.approx(2.5 / 3))
    assert blaster(release=1) == (pytest.approx(2 / 3), 0.75)


def test_the_page_has_no_rates_for_one_player_and_its_csv_has_the_counts(few_matches, client_of, artist):
    pages = client_of(artist)
    page = pages.get(reverse("lab_usage"), {"kind": "weapon"}).text
    assert "Standard Blaster" in page and "83" not in page.partition("<tbody>")[2] and "Run the meta" in page
    csv = pages.get(reverse("lab_usage"), {"format": "csv"}).text
    assert "weapon,basic_blaster,Standard Blaster,3,0.75,2,1,0,0.83" in csv


def test_the_last_meta_stands_beside_the_ladder_through_a_rename(meta, report):
    update("spell", "tide_orb", id="wave_orb")
    release()
    played(crowd("orb", 5), "wl", core_id="apprentice_core", deck=["wave_orb"])
    answer = report()
    orbs, blade, blaster = answer["archetypes"]
    assert answer["meta"] == meta.pk and orbs["items"] == ["core.apprentice_core", "spell.wave_orb"]
    assert orbs["predicted"] == {"share": 0.8, "score": 0.51} and orbs["rates"]["pick_rate"]["value"] == 1
    assert (blade["rates"], blade["predicted"]["share"], blaster["predicted"]) == (
        None,
        0.2,
        {"share": 0, "score": 0.1},
    )
    assert answer["surprises"] == [], "five players prove nothing here"


def test_the_biggest_surprises_are_named(meta, report, client_of, artist):
    played(crowd("blaster", 30), "wl", **BLASTER)
    played(crowd("blade", 10), "wl")
    twists = [(one["kind"], *one["items"], one["twist"]) for one in report()["surprises"]]
    assert twists == [
        ("weapon", "weapon.basic_blaster", "played_more"),
        ("archetype", "weapon.basic_blaster", "played_more"),
        ("weapon", "weapon.basic_blade", "played_less"),
        ("archetype", "core.apprentice_core", "spell.tide_orb", "played_less"),
    ]
    page = client_of(artist).get(reverse("lab_usage")).text
    assert "Played more than predicted: 75%, against 0% of the mix." in page
    assert "The meta gives it 80% of the mix, but fewer than 5 players use it." in page
    assert reverse("record_edit", args=["spell", "tide_orb"]) in page


def test_a_dead_item_that_wins_is_a_surprise(meta, report):
    played(crowd("blaster", 8), "w" * 10, **BLASTER)
    played(crowd("blade", 60), "l" * 10)
    twists = {(one["kind"], *one["items"]): one["twist"] for one in report()["surprises"]}
    assert twists["weapon", "weapon.basic_blaster"] == "wins_more"


def test_an_archetype_has_no_prediction_if_the_meta_lacked_its_items(meta, report):
    played(crowd("maul", 9), "w", weapon_id="quake_maul")
    assert report()["archetypes"][0]["predicted"] is None
