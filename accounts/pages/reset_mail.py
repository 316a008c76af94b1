"""Mails the links that set a new password."""

from collections.abc import Callable
from smtplib import SMTP, SMTPResponseException

from django.conf import settings
from django.core.mail import get_connection, send_mail
from django.core.mail.backends import smtp
from django.core.mail.message import sanitize_address
from django.template.loader import render_to_string

from accounts.access.rate_limits import Busy, RateLimit
from accounts.models import User

RESET_MAILS = RateLimit("reset-mails", "1/5 minutes")


def mail_reset_links(address: str, link_for: Callable[[User], str]) -> None:
    """Raises OSError when mail does not go out, as far as possible whether or not an account has the address."""
    with get_connection() as backend:
        if isinstance(backend, smtp.EmailBackend) and backend.connection:
            _try_envelope(backend.connection, address)
        for user in User.objects.filter(email__iexact=address):
            try:
                RESET_MAILS.spend(str(user.pk))
            except Busy:
                continue
            subject = render_to_string("accounts/reset_mail_subject.txt").strip()
            letter = render_to_string("accounts/reset_mail.txt", {"user": user, "link": link_for(user)})
            try:
                send_mail(subject, letter, None, [user.email], connection=backend)
            except OSError:
                RESET_MAILS.renew(str(user.pk))
                raise


def _try_envelope(server: SMTP, address: str) -> None:
    """Goes through sending up to the letter itself, and then calls it off."""
    server.ehlo_or_helo_if_needed()
    for step, party in ((server.mail, settings.DEFAULT_FROM_EMAIL), (server.rcpt, address)):
        code, reply = step(sanitize_address(party, "utf-8"))
        if code >= 400:
            raise SMTPResponseException(code, reply)
    server.rset()
