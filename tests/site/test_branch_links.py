import pytest
from django.urls import reverse

from workshop.pages.branch_links import BranchUrls, link_in


@pytest.mark.parametrize(
    ("branch", "url", "expected"),
    [
        ("fire", "/workshop/edit/wheel/?q=a#top", "/b/fire/workshop/edit/wheel/?q=a#top"),
        ("火", "/b/fire/workshop/art/", "/b/%E7%81%AB/workshop/art/"),
        (None, "/b/%E7%81%AB/workshop/art/", "/workshop/art/"),
        ("fire", "/workshop/releases/", "/workshop/releases/"),
        (None, "/b/fire//example.com/", "/example.com/"),
    ],
)
def test_a_link_leads_to_the_same_page_in_another_branch(branch, url, expected):
    assert link_in(branch, url) == expected


def test_only_pages_that_work_in_a_branch_get_its_prefix():
    urls = BranchUrls("火.2")
    assert reverse("record_list", urls, ["wheel"]) == "/b/%E7%81%AB.2/workshop/edit/wheel/"
    for name, arguments in (("sprite", ["a" * 64]), ("replay", ["a" * 22]), ("publish", []), ("api:openapi-view", [])):
        assert reverse(name, urls, arguments) == reverse(name, args=arguments)
