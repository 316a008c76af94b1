"""Lets a cached template read a page of records, so that a hit asks the database for none."""

from django import template
from django.http import QueryDict

from workshop.content.kinds import Kind
from workshop.pages.editor.listing import RecordList
from workshop.store.draft import Draft

register = template.Library()


@register.simple_tag
def record_list(draft: Draft, kind: Kind, query: str) -> RecordList:
    return RecordList(draft, kind, QueryDict(query))
