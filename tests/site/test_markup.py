import csv
import io

import openpyxl

from tests.site.calls import TEAM, api, rolled_back
from tests.site.markup import MARKUP, TAG, marked_world
from tests.site.routes import routes


def faults_in(response):
    kind, text = response.get("Content-Type", ""), response.getvalue().decode(errors="replace")
    if response.status_code >= 500:
        yield "a server error"
    if kind.startswith(("text/html", "image/svg")) and TAG in text:
        yield f"markup: {text[max(0, text.index(TAG) - 80) :][:100]}"
    # A chart's data is JSON inside an attribute, so only a second round of HTML escaping is wrong.
    if kind.startswith("text/html") and "&amp;lt;x-y" in text:
        yield f"text escaped twice: {text[max(0, text.index('&amp;lt;x-y') - 120) :][:140]}"
    if kind.startswith("text/csv") and any(cell[:1] == "=" for row in csv.reader(io.StringIO(text)) for cell in row):
        yield "a formula"


def test_markup_stays_text_in_every_answer_and_no_export_holds_a_formula(starter):
    world, faults, escaped = marked_world(), [], 0
    exports = [api(TEAM, f"GET lab/jobs/{job.pk}/export", query={"format": "csv"}) for job in world.jobs.values()]
    for route in (*routes(world), *exports):
        with rolled_back():
            response = route.send(world)
            faults += [f"{route}: {fault}" for fault in faults_in(response)]
            # The next page holds the message about what was done.
            if route.changes and (target := response.get("Location") or response.get("HX-Redirect")):
                faults += [f"after {route}: {fault}" for fault in faults_in(world.client.get(target, follow=True))]
        escaped += b"&lt;x-y&gt;" in response.getvalue()
    assert not faults, "\n".join(faults)
    assert escaped > 100

    workbook = api(TEAM, "GET export", query={"format": "xlsx"}).send(world).getvalue()
    cells = [cell for sheet in openpyxl.load_workbook(io.BytesIO(workbook)) for row in sheet for cell in row]
    assert {cell.data_type for cell in cells if str(cell.value).startswith(MARKUP)} == {"s"}
