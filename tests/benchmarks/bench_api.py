"""The content API, the art page and sprites, on the starter content and with 5,000 more weapons."""

import itertools

import numpy as np
from PIL import Image

from tests.benchmarks.harness import client_as, median_ms, new_home, report

JSON = "application/json"
WEAPONS = "/api/v1/content/weapon"


def answered(response):
    assert response.status_code < 300, response.text
    return response


def requests(client):
    from tests.images import square, upload

    numbers = itertools.count()

    def change():
        version = client.get(f"{WEAPONS}/basic_blade").json()["version"]
        return client.patch(f"{WEAPONS}/basic_blade", {"version": version, "name": str(next(numbers))}, JSON)

    return {
        "read one record": lambda: client.get(f"{WEAPONS}/basic_blade"),
        "list 10 records": lambda: client.get(f"{WEAPONS}?limit=10"),
        "search": lambda: client.get(f"{WEAPONS}?q=blade"),
        "read and change": change,
        "create": lambda: client.post(WEAPONS, {"id": f"new_{next(numbers)}"}, JSON),
        "art page": lambda: client.get("/workshop/art/"),
        "review a batch of one": lambda: client.post("/workshop/art/batch/", {"files": upload("a.png", square("red"))}),
    }


def content(client):
    from workshop.models import Origin
    from workshop.store.draft import Draft
    from workshop.store.writing import Change, write

    actions = requests(client)

    def measure():
        return {name: median_ms(lambda action=action: answered(action())) for name, action in actions.items()}

    small = measure()
    write(Draft(), None, [Change("weapon", {"id": f"bulk_{number}"}) for number in range(5000)], Origin.IMPORT)
    for name, large in measure().items():
        report(name, small[name], "ms")
        report(f"{name}, with 5,000 more weapons", large / small[name], "x")
    report("list 1,000 records", median_ms(lambda: answered(client.get(f"{WEAPONS}?limit=1000")), 5), "ms")
    report("OpenAPI document", median_ms(lambda: answered(client.get("/api/v1/openapi.json")), 3), "ms")


def sprites(client):
    from tests.images import encoded, square, upload, zipped
    from workshop.art.drawing import RECIPES, drawn_png
    from workshop.store.draft import Draft

    recipes = [recipe_of(entry) for (kind, _field), recipe_of in RECIPES.items() for entry in Draft().every(kind)]
    every = median_ms(lambda: list(map(drawn_png.__wrapped__, recipes)), 1)
    report("draw a procedural sprite for the first time, mean", every / len(recipes), "ms")
    noise = Image.fromarray(np.random.default_rng(1).integers(0, 256, (32, 32, 3), np.uint8))
    for side in (128, 1024, 4096):
        data = encoded(noise.resize((side, side), Image.Resampling.BICUBIC).quantize(64))
        spent = median_ms(
            lambda data=data: answered(client.post("/api/v1/sprites", {"file": upload("a.png", data)})), 3
        )
        report(f"upload a {side} x {side} PNG", spent, "ms")
    archive = zipped({f"{number}.png": square((number, 0, 0), 128) for number in range(200)})
    spent = median_ms(lambda: answered(client.post("/workshop/art/batch/", {"files": upload("a.zip", archive)})), 3)
    report("review a zip of 200 sprites", spent, "ms")


if __name__ == "__main__":
    new_home()
    designer = client_as("designer")
    sprites(designer)
    content(designer)
