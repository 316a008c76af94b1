import gzip

import pytest
from django.http import JsonResponse

from workshop.site.compression import Compression


@pytest.mark.parametrize("count", [1000, 100_000])
def test_json_of_any_size_is_packed_once_and_only_for_those_who_accept_it(rf, count):
    answer = Compression(lambda request: JsonResponse({"rows": list(range(count))}))
    plain, packed = answer(rf.get("/")), answer(rf.get("/", headers={"Accept-Encoding": "gzip, br"}))
    assert gzip.decompress(packed.content) == plain.content and not plain.has_header("Content-Encoding")
    assert (packed["Content-Encoding"], packed["Vary"]) == ("gzip", "Accept-Encoding")
    assert int(packed["Content-Length"]) == len(packed.content) < len(plain.content)
