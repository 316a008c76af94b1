"""Asks for previews as the panel does, and reads the answers."""

import html
import io
import re
from urllib.parse import urlencode

from django.urls import reverse
from PIL import Image

from tests.helpers import open_form, store_sprite


def ask(client, topic, form=None, part="preview", **options):
    url = f"{reverse(part, args=[topic])}?{urlencode({'duels': 200, **options})}"
    return client.get(url) if form is None else client.post(url, form)


def preview(client, kind, record_id, typed=(), part="preview", **options):
    return ask(client, kind, {**open_form(client, kind, record_id), **dict(typed)}, part, **options)


def words(response, status=200):
    assert response.status_code == status, response.text[:500]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def attribute(response, name):
    return [html.unescape(value) for value in re.findall(rf'data-{name}="([^"]*)"', response.text)]


def counts(response):
    """Wins, draws and losses."""
    return [int(count) for count in attribute(response, "count")]


def figure(response, name):
    return float(re.search(rf'data-figure="{name}"[^>]*>\s*([0-9.]+)', response.text)[1])


def chosen(response):
    return dict(re.findall(r'data-option="(a|b|map)".*?<option value="([^"]*)" selected', response.text, re.DOTALL))


def plain_sprite(colour, size=(8, 8)):
    file = io.BytesIO()
    Image.new("RGBA", size, colour).save(file, "PNG")
    return store_sprite(file.getvalue(), None)
