"""A site reached by its address."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any, TypeVar
from urllib.parse import urlsplit

import requests
from pydantic import BaseModel, ValidationError

from workshop.art.storage import LostUpload
from workshop.exchange.output import zipped
from workshop.exchange.reading import printable
from workshop.exchange.sync.messages import OFFER, Pulled, PullQuery, Pushed, SyncOffer
from workshop.specs import Invalid

SECONDS_TO_CONNECT, SECONDS_TO_ANSWER = 10, 600

M = TypeVar("M", bound=BaseModel)


class RemoteSite:
    """Follows no redirect, so the token goes to this address alone."""

    def __init__(self, url: str, token: str, branch: str | None) -> None:
        try:
            parts = urlsplit(url)
        except ValueError:
            parts = urlsplit("")
        if parts.scheme not in ("http", "https") or not parts.hostname or "@" in parts.netloc:
            raise Invalid("--site must be like https://HOST[:PORT].")
        if not (token and token.isascii() and token.isprintable()):
            raise Invalid("Set SPINFORGE_TOKEN to an API token from your account page on that site.")
        self._url, self._token, self._branch = f"{parts.scheme}://{parts.netloc}", token, branch
        self._session = requests.Session()

    def pull(self, query: PullQuery) -> Pulled:
        return self._read(Pulled, self._send("POST", "pull", {"branch": self._branch}, json=query.model_dump()))

    def push(self, offer: SyncOffer, art: Mapping[str, bytes]) -> Pushed:
        files = {"file": ("offer.zip", zipped([(OFFER, offer.model_dump_json().encode()), *art.items()]))}
        return self._read(Pushed, self._send("POST", "push", {"branch": self._branch}, files=files))

    def art(self, name: str) -> bytes:
        response = self._send("GET", "art", {"name": name})
        if response.status_code == HTTPStatus.NOT_FOUND:
            raise LostUpload(self._refusal(response))
        if response.status_code != HTTPStatus.OK:
            raise Invalid(self._refusal(response))
        return response.content

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self._token}"
        return request

    def _send(self, method: str, operation: str, query: dict[str, str | None], **body: Any) -> requests.Response:
        try:
            return self._session.request(
                method,
                f"{self._url}/api/v1/sync/{operation}",
                params=query,
                auth=self._sign,
                allow_redirects=False,
                timeout=(SECONDS_TO_CONNECT, SECONDS_TO_ANSWER),
                **body,
            )
        except requests.RequestException as error:
            cause: BaseException = error
            while deeper := cause.__cause__ or cause.__context__:
                cause = deeper
            raise Invalid(f"{self._url} did not answer: {cause}. It is safe to sync again.") from None

    def _read(self, message: type[M], response: requests.Response) -> M:
        """A refused offer is answered with a message too."""
        try:
            return message.model_validate_json(response.content)
        except ValidationError:
            raise Invalid(self._refusal(response)) from None

    def _refusal(self, response: requests.Response) -> str:
        if response.is_redirect:
            target = printable(response.headers["Location"])
            return f"{self._url} redirects to {target}. The token was not sent there: give --site the final address."
        if response.status_code == HTTPStatus.UNAUTHORIZED:
            return f"{self._url} does not accept the token in SPINFORGE_TOKEN."
        try:
            detail = response.json()["detail"]
        except (ValueError, KeyError, TypeError):
            detail = "Is it a Spinforge site of this version?"
        return f"{self._url} answered {response.status_code}: {printable(detail, 2000)}"
