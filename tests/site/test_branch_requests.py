import pytest

from workshop.store.branches.names import create_branch
from workshop.store.draft import Draft

pytestmark = pytest.mark.usefixtures("starter")


def test_a_page_in_a_branch_links_within_it(designer, client_of):
    create_branch(Draft(), designer, "火")
    client = client_of(designer)
    page = client.get("/b/火/workshop/edit/wheel/default_top/").text
    assert '"/b/%E7%81%AB/workshop/save/wheel/"' in page
    assert '"/b/%E7%81%AB/workshop/find/"' in page
    assert '"/workshop/releases/"' in page
    assert '"/workshop/find/"' in client.get("/workshop/edit/wheel/default_top/").text
    assert client.get("/b/none/workshop/edit/wheel/").status_code == 404
    assert client.get("/b/火/workshop/edit/wheel/none/").status_code == 404
