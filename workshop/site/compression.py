from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware, re_accepts_gzip
from django.utils.cache import patch_vary_headers
from isal import igzip

LARGE_BYTES = 256 * 1024


class Compression(GZipMiddleware):
    """Django's, except that large JSON is packed several times as fast, and a little less tightly."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if (
            isinstance(response, HttpResponse)
            and response.get("Content-Type", "").startswith("application/json")
            and not (response.has_header("Content-Encoding") or response.has_header("ETag"))
            and len(response.content) > LARGE_BYTES
            and re_accepts_gzip.search(request.headers.get("Accept-Encoding", ""))
        ):
            response.content = igzip.compress(response.content, 2, mtime=0)
            response["Content-Encoding"], response["Content-Length"] = "gzip", len(response.content)
            patch_vary_headers(response, ["Accept-Encoding"])
        return super().process_response(request, response)
