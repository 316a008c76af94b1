import re

import pytest
from django.core.management import CommandError
from django.urls import reverse

from tests.helpers import saved, update
from tests.workshop.exchange.tools import contents
from workshop.models import Batch

AS_THE_GAME_SAVES_IT = {
    **{"dt": 0.016666668, "pixels_per_unit": 30, "aim_arrow_len_px": 60, "aim_arrow_thickness_px": 4},
    **{"aim_arrow_offset_px": 40, "arena_radius": 12, "wall_bounce_damping": 1, "top_collisions_restitution": 1},
    **{"spin_drain_idle_per_sec": 0.2, "spin_drain_on_wall_hit": 0.5, "spin_drain_on_top_hit": 1},
    **{"collision_damage_k": 0.5, "wall_damage_k": 0.3, "size_damage_k": 0, "size_radius_ref": 1, "max_speed": 30},
    **{"input_accel": 25, "melee_speed_scale_k": 0, "obstacle_damage": 2, "aim_speed": 3, "spin_visual_k": 2},
}


def numbers(path):
    return {name: float(text) for name, text in re.findall(r"(?m)^ +(\w+): (\d+\.\d+),$", path.read_text())}


def test_all_21_fields_are_written_as_floats(export):
    update("tuning", "tuning", max_speed=25, wall_damage_k=1e-7)
    file = export("game", "cybertop") / "tuning.ron"
    assert numbers(file) == {**AS_THE_GAME_SAVES_IT, "max_speed": 25, "wall_damage_k": 1e-7}
    assert len(numbers(file)) == 21


def test_the_file_the_command_the_page_and_the_api_say_where_it_goes(export, client_of, api_of, artist):
    files = contents(export("game", "cybertop", "--kind", "tuning"))
    assert list(files) == ["tuning.ron"]
    page = client_of(artist).get(reverse("files"), {"format": "cybertop"}).text
    caveats = api_of(artist).get("/api/v1/export/caveats?format=cybertop").text
    for text in (files["tuning.ron"].decode(), export.output, page, caveats):
        assert "~/.local/share/cyber_top/" in text


@pytest.mark.parametrize(
    "text",
    [
        "(max_speed:22.5,dt:0.02)",
        "\ufeff// 调速 (fast)\r\n(\r\n\tdt: 2e-2, // max_speed: 1\r\n\tmax_speed: 22.5,\r\n)\r\n",
        "#![enable(implicit_some)]\nTuning (/* a /* nested */ dt: 1, */ max_speed : +2_2.5f32 , dt: .02,) // end",
        '(title: "a, b) // c", seed: Some((1, [2])), max_speed: 22.5, dt: 0.02)',
    ],
)
def test_it_is_read_as_people_save_it(load, export, text):
    assert "lacks fields" in load("tuning.ron", text)
    assert numbers(export("game", "cybertop") / "tuning.ron") == {**AS_THE_GAME_SAVES_IT, "max_speed": 22.5, "dt": 0.02}


def test_digits_that_the_game_cannot_hold_are_no_change(load):
    update("tuning", "tuning", wall_damage_k=1 / 3)
    batches, fields = Batch.objects.count(), {**AS_THE_GAME_SAVES_IT, "wall_damage_k": 0.33333334}
    load("cyber_top/tuning.ron", f"({', '.join(f'{name}: {value}' for name, value in fields.items())})")
    assert "0 changed" in load("cyber_top")
    assert Batch.objects.count() == batches


def test_exporting_over_a_file_changes_only_our_numbers_and_completes_it(export, tmp_path):
    (file := tmp_path / "tuning.ron").write_text("// mine\n(\n    dt: 0.01, // fine\n    max_speed: 9 // slow\n)")
    export(tmp_path, "cybertop", "--kind", "tuning")
    assert file.read_text().startswith("// mine\n(\n    dt: 0.01, // fine\n    max_speed: 30.0, // slow\n")
    file.write_text(re.sub(" //.*", "", file.read_text()))
    assert numbers(file) == {**AS_THE_GAME_SAVES_IT, "dt": 0.01}


def test_a_file_that_cannot_be_read_stops_the_whole_export(export, tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "tuning.ron").write_text("<<<<<<< HEAD")
    with pytest.raises(CommandError, match=r"tuning\.ron: Nothing was exported.* Line 1"):
        export("game", "cybertop")
    assert contents(tmp_path / "game") == {"tuning.ron": b"<<<<<<< HEAD"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(\nmax_speed: 22,5,\n)", "Line 2: “5” does not belong here"),
        ("(\nmax_speed: 22\ndt: 1)", "Line 3: “dt” does not belong here"),
        ("(max_speed: ,)", "“,” does not belong here"),
        ("(max_speed: 22) (", r"“\(” does not belong here"),
        ("(\n\nmax_speed: fast)", "Line 3: max_speed: “fast” is not a number"),
        ("(max_speed: 22, dt: 1e99)", "dt: “1e99” is not a number"),
        ("(max_speed: 22, max_speed: 23)", "appears twice"),
        ("(max_speed: 22, dt:", "cut off"),
        ("// nothing", "cut off"),
        ("(max_speed: 22 /* )", "never closed"),
        ("(max_speed: 500)", r"tuning\.max_speed: .*100"),
        ("(volume: 1)", "none of the fields"),
        pytest.param("(" * 100_001, "at most 100,000 characters", id="long"),
    ],
)
def test_a_broken_file_is_refused_with_its_place(load, text, message):
    with pytest.raises(CommandError, match=rf"tuning\.ron: .*{message}"):
        load("tuning.ron", text)
    assert saved("tuning", "tuning")["max_speed"] == 30
