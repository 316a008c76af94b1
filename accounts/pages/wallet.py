from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access.guards import signed_in, user_of
from accounts.access.scripted import from_htmx
from accounts.pages.forms import ExchangeForm
from accounts.players.daily import next_reset, todays_login
from accounts.players.wallet import BEECHNUTS_PER_ACORN, CannotAfford, balances, exchange, ledger

PAGE = 20


@signed_in
def wallet(request: HttpRequest) -> HttpResponse:
    user, form = user_of(request), ExchangeForm(request.POST or None)
    if form.is_valid():
        order = form.cleaned_data
        try:
            receipt = exchange(user, str(order["key"]), order["acorns"] * order["direction"])
        except CannotAfford as refusal:
            form.add_error("acorns", str(refusal))
        else:
            messages.success(request, _("Exchanged.") if receipt else _("That exchange was already made."))
            return redirect("wallet")
    try:
        payments = ledger(user, int(request.GET.get("before", 0)), PAGE + 1)
    except ValueError:
        raise BadRequest from None
    context = {
        "form": form,
        "held": balances(user),
        "rate": BEECHNUTS_PER_ACORN,
        "login": todays_login(user),
        "reset": next_reset(),
        "now": timezone.now(),
        "payments": payments[:PAGE],
        "older": payments[PAGE - 1].id if len(payments) > PAGE else None,
    }
    return render(request, "accounts/wallet.html#ledger" if from_htmx(request) else "accounts/wallet.html", context)
