import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageChops

from tests.helpers import store_sprite
from tests.images import opened, square
from workshop.art import serving, sprite_png, sprite_url, top_image
from workshop.art.drawing import RECIPES, drawn_png
from workshop.art.drawing.colours import PALETTE
from workshop.art.drawing.recipes import PAINTERS, TintingPainter, read_recipe
from workshop.content.kinds import KINDS, PART_KINDS
from workshop.specs import Choice, Number


def plain(kind, /, **values):
    return {**KINDS[kind].defaults, "id": "example", **values}


def entries(kind):
    values = {}
    for name, spec in KINDS[kind].specs.items():
        if isinstance(spec, Number):
            values[name] = st.sampled_from([spec.low, spec.high, spec.default]).map(spec.parse)
        elif isinstance(spec, Choice):
            values[name] = st.sampled_from([*spec.enum.values, spec.default])
    return st.fixed_dictionaries(values).map(lambda chosen: plain(kind, **chosen))


@pytest.mark.parametrize("name", PAINTERS)
def test_every_value_of_every_trait_draws_something(name):
    painter = PAINTERS[name]
    for step in range(min(14, max(map(len, painter.ranges), default=1))):
        recipe = painter.recipe(*(span[-step % len(span)] for span in painter.ranges))
        assert opened(drawn_png(recipe)).getbbox(), recipe


@pytest.mark.parametrize(("kind", "field"), RECIPES)
@given(data=st.data())
def test_any_values_that_a_form_accepts_have_a_recipe(kind, field, data):
    assert read_recipe(RECIPES[kind, field](data.draw(entries(kind))))


@given(st.fixed_dictionaries({kind: entries(kind) for kind in PART_KINDS}))
def test_any_parts_assemble(parts):
    assert top_image(parts, 64).getbbox()


def test_an_uploaded_wheel_is_not_covered_by_the_fittings(db):
    parts = {kind: plain(kind) for kind in PART_KINDS}
    parts["wheel"]["sprite"], parts["weapon"]["blade_len"] = store_sprite(square("red"), None), 0
    assert top_image(parts, 64).getpixel((32, 32)) == (255, 0, 0, 255)


@pytest.mark.parametrize(
    ("kind", "values"),
    [
        ("wheel", {"move_speed": 20}),
        ("wheel", {"spin_hp_max": 130}),
        ("weapon", {"kind": "Ranged"}),
        ("weapon", {"hit_control": "Stun"}),
        ("shaft", {"stability": 3}),
        ("chassis", {"move_speed_mul": 1.5}),
        ("screw", {"damage_in_mult": 0.5}),
        ("spell", {"element_tags": ["tag:fire"]}),
        ("spell", {"type": 2}),
        ("core", {"slots": 9}),
        ("enemy", {"type": 5}),
    ],
)
def test_the_numbers_shape_the_picture_and_the_name_does_not(kind, values):
    assert sprite_png(kind, plain(kind, **values)) != sprite_png(kind, plain(kind))
    assert sprite_url(kind, plain(kind, name="Other", price=5, uid="x")) == sprite_url(kind, plain(kind))


def test_a_visitor_gets_the_same_picture_without_a_query(client, db, django_assert_num_queries):
    with django_assert_num_queries(0):
        response = client.get(sprite_url("wheel", plain("wheel")))
    assert response.content == sprite_png("wheel", plain("wheel"))
    assert "immutable" in response["Cache-Control"]


def test_addresses_that_the_site_did_not_seal_are_rationed(client, db, monkeypatch):
    monkeypatch.setattr(serving, "UNSEALED", serving.RateLimit("test", "2/minute"))
    statuses = [client.get("/sprites/drawn/screw-1-1.oldkey.png").status_code for _ in range(6)]
    assert statuses[0] == 200 and 429 in statuses
    assert client.get(sprite_url("screw", plain("screw"))).status_code == 200


@pytest.mark.parametrize("recipe", ["nothing-1", "screw", "screw-1-99", "screw-1-01", "screw-1-1-1", "screw-x-1"])
def test_an_unknown_recipe_is_not_drawn(client, db, recipe):
    assert client.get(f"/sprites/drawn/{recipe}.abc.png").status_code == 404


@pytest.mark.parametrize("name", [name for name, painter in PAINTERS.items() if isinstance(painter, TintingPainter)])
def test_a_tinted_sprite_looks_as_if_drawn_in_its_colour(name):
    painter = PAINTERS[name]
    for hue in (0, 6, 13):
        form = [span[hue % len(span)] for span in painter.ranges[1:]]
        drawn, tinted = painter.paint(PALETTE[hue], *form).finished(), opened(drawn_png(painter.recipe(hue, *form)))
        difference = ImageChops.difference(drawn.convert("RGBa"), tinted.convert("RGBa"))
        assert max(high for _low, high in difference.getextrema()) <= 4
