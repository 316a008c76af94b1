"""`{% reuse KEY... %}...{% endreuse %}` draws its contents once for each language and set of keys.

The keys must cover everything that the contents read. Django's `cache` tag does the same, but hashing and pickling
cost it more than drawing a form field does.
"""

from dataclasses import dataclass, field

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils.translation import get_language

register = template.Library()
MOST_KEPT = 1000


@dataclass(eq=False)
class Reused(template.Node):
    keys: list[FilterExpression]
    nodelist: NodeList
    drawn: dict[tuple[object, ...], str] = field(default_factory=dict)

    def render(self, context: template.Context) -> str:
        key = (get_language(), *[expression.resolve(context) for expression in self.keys])
        if (html := self.drawn.get(key)) is None:
            if len(self.drawn) >= MOST_KEPT:
                self.drawn.clear()
            html = self.drawn[key] = self.nodelist.render(context)
        return html


@register.tag
def reuse(parser: Parser, token: Token) -> Reused:
    nodelist = parser.parse(("endreuse",))
    parser.delete_first_token()
    return Reused([parser.compile_filter(key) for key in token.split_contents()[1:]], nodelist)
