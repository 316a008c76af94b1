"""A real mail server on loopback, which takes letters only over TLS and after a sign-in."""

import email
import ssl
from email.policy import default

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.operations.homes import LONGEST_WAIT, certify, free_port


class PostOffice:
    def __init__(self, folder, scheme):
        self.letters, self.refuses, self.port = [], None, free_port()
        self.certificate = certify(folder)
        self.url = f"{scheme}://forge:p%40ss@localhost:{self.port}"
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(self.certificate, folder / "key.pem")
        security = {
            "smtp+tls": {"tls_context": context, "require_starttls": True},
            "smtps": {"ssl_context": context, "auth_require_tls": False},
        }
        self.server = Controller(
            self, "127.0.0.1", self.port, authenticator=self.sign_in, ready_timeout=LONGEST_WAIT, **security[scheme]
        )
        self.server.start()

    def sign_in(self, server, session, envelope, mechanism, given):
        return AuthResult(success=tuple(given) == (b"forge", b"p@ss") and self.refuses != "sign-in", handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.refuses == "recipient" or not session.authenticated:
            return "550 Relaying denied"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.refuses == "letter":
            return "451 Try later"
        self.letters.append(email.message_from_bytes(envelope.content, policy=default))
        return "250 OK"
