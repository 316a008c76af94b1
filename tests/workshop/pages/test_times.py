from datetime import UTC, datetime

from django.template import Context, Template
from django.utils.html import strip_tags


def test_a_time_is_sent_with_the_sites_zone_for_the_browser_to_convert(settings):
    settings.TIME_ZONE = "Europe/Amsterdam"
    at = datetime(2026, 7, 1, 23, 30, tzinfo=UTC)
    html = Template("{{ at|moment }}, {{ at|day }}, {{ at|clock }}").render(Context({"at": at}))
    assert strip_tags(html) == "2026-07-02 01:30 CEST, 2026-07-02, 01:30 CEST"
    assert html.count('datetime="2026-07-02T01:30:00+02:00"') == 3
