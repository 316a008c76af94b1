from django.urls import reverse


def confirm(client, path, reason="Against the rules"):
    """Opens a measure's page and sends its form."""
    seen = client.get(path).context["form"]["seen"].value()
    return client.post(path, {"reason": reason, "seen": seen}, follow=True)


def measure(client, player, key, reason="Against the rules"):
    return confirm(client, reverse("take_measure", args=[player.pk, key]), reason)


def set_ban(api, name, reason="Cheating"):
    return api.post(f"/api/v1/players/{name}/ban", {"reason": reason}, content_type="application/json")


def lift_ban(api, name):
    return api.delete(f"/api/v1/players/{name}/ban")
