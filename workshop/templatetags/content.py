from django import template

from workshop.text import title

register = template.Library()
register.filter("titled", title)


@register.filter
def figure(number: float) -> str:
    """Up to four significant digits, with a point in every language, as the forms take it."""
    return f"{number:.0f}" if abs(number) >= 1000 else f"{number:.4g}"
