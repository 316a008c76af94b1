"""Times for a page. They are sent in the site's zone, and static/js/local-time.js puts them in the reader's.

The server never takes on a reader's zone, because daily rewards and limits must turn at the site's midnight.
"""

from datetime import datetime

from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString


def _time_element(at: datetime, shows: str, pattern: str) -> SafeString:
    at = timezone.localtime(at)
    return format_html(
        '<time datetime="{}" data-component="local-time" data-shows="{}">{}</time>',
        at.isoformat(timespec="seconds"),
        shows,
        dateformat.format(at, pattern),
    )


def moment(at: datetime) -> SafeString:
    return _time_element(at, "moment", "Y-m-d H:i T")


def day(at: datetime) -> SafeString:
    return _time_element(at, "day", "Y-m-d")


def clock(at: datetime) -> SafeString:
    return _time_element(at, "clock", "H:i T")
