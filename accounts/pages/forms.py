import uuid
from collections.abc import Mapping
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.base_user import AbstractBaseUser
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from accounts.access.guards import user_of
from accounts.models import ApiToken, Aspect, Invitation, PlayerSettings, Role, User
from accounts.models.lookalikes import look_of
from accounts.models.user import LONGEST_REASON, STOCK_AVATARS
from accounts.players.locking import NAMES, players_locked
from accounts.players.moderation.bans import ban_message
from accounts.players.moderation.takedowns import refuse_taken_down
from accounts.players.moderation.theft import store_password
from accounts.players.names import check_name
from accounts.players.refusals import NotAllowed
from accounts.players.signals import avatar_dropped
from accounts.players.wallet import MAX_EXCHANGE

PASSWORD_HELP = _("At least 8 characters, and not an easy guess.")


class SignInForm(auth_forms.AuthenticationForm):
    error_messages = {"invalid_login": _("That user name and password do not match.")}

    def confirm_login_allowed(self, user: AbstractBaseUser) -> None:
        """Only someone who knows the password learns the reason."""
        if isinstance(user, User) and user.banned_at:
            raise forms.ValidationError(ban_message(user))

    def get_invalid_login_error(self) -> forms.ValidationError:
        if User.objects.signing_in_as(self.cleaned_data["username"]).exclude(locked_at=None).exists():
            return forms.ValidationError(_("This account is locked for its safety. Ask an admin for a reset link."))
        return super().get_invalid_login_error()


class SignUpForm(auth_forms.BaseUserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username", "email"]
        field_classes = {"username": auth_forms.UsernameField}
        help_texts = {
            "username": _("3 to 20 letters, Chinese characters, digits, _ or -."),
            "email": _("Optional. Only used to reset your password."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        refuse_taken(username)
        return username


def refuse_taken(username: str) -> None:
    if User.objects.signing_in_as(username).exists():
        raise forms.ValidationError(_("That name is taken."))


class ResetRequestForm(forms.Form):
    email = forms.EmailField(label=_("E-mail"), max_length=254, widget=forms.EmailInput({"autocomplete": "email"}))


class NewPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].help_text = ""

    def save(self, commit: bool = True) -> User:
        user: User = super().save(commit=False)
        store_password(user)
        return user


def confirm_password(request: HttpRequest, password: str) -> None:
    """A wrong one counts as a failed sign-in, or an open session would allow guessing without end."""
    if authenticate(request, username=user_of(request).username, password=password) is None:
        raise forms.ValidationError(_("That is not your password."))


class PasswordChangeForm(NewPasswordForm, auth_forms.PasswordChangeForm):
    keep_tokens = forms.BooleanField(
        label=_("Keep my API tokens working"),
        required=False,
        help_text=_("Otherwise they are revoked, in case someone who knew your password made one."),
    )

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(user_of(request), *args, **kwargs)
        self.request = request
        # It shares its page with another form, which a phone's keyboard would cover.
        self.fields["old_password"].widget.attrs["autofocus"] = False
        if not self.user.tokens.exists():
            del self.fields["keep_tokens"]

    def clean_old_password(self) -> str:
        confirm_password(self.request, password := str(self.cleaned_data["old_password"]))
        return password


class ConfirmedForm(forms.Form):
    """For what a stranger at an unlocked screen must not be able to do."""

    password = forms.CharField(
        label=_("Your password"), strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request

    def clean_password(self) -> None:
        confirm_password(self.request, self.cleaned_data["password"])


class EmailForm(ConfirmedForm):
    email = forms.EmailField(
        label=_("E-mail"), required=False, max_length=254, help_text=_("Optional. Only used to reset your password.")
    )
    field_order = ["email", "password"]


class ProfileForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["display_name", "avatar_id"]
        help_texts = {"display_name": _("What other players see. Leave it empty to use your user name.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Any other hash could name unreleased art.
        self.avatars = list(dict.fromkeys([*STOCK_AVATARS, self.instance.avatar_id]))
        self.fields["avatar_id"] = forms.ChoiceField(choices=[(avatar, avatar) for avatar in self.avatars])

    def clean_display_name(self) -> str:
        user, typed = self.instance, self.cleaned_data["display_name"]
        name = " ".join(typed.split()) or user.username
        if user.display_name.strip() in (typed, name):
            return user.display_name
        try:
            check_name(user, name)
            refuse_taken_down(user, Aspect.NAME, [look_of(name)])
        except NotAllowed as refusal:
            raise forms.ValidationError(str(refusal)) from None
        user.name_in_doubt = False
        return name

    def save(self, commit: bool = True) -> User:
        self.instance.save(update_fields=[*self.Meta.fields, "name_in_doubt"])
        if "avatar_id" in self.changed_data:
            avatar_dropped.send(User, avatar_id=self.initial["avatar_id"])
        return self.instance


def changed_profile(user: User, values: Mapping[str, Any]) -> ProfileForm:
    """Saves the form if it is valid. The lock keeps two players from one name, and a takedown from being undone."""
    with players_locked(NAMES, user.pk):
        user.refresh_from_db()
        held = {name: getattr(user, name) for name in ProfileForm.Meta.fields}
        form = ProfileForm(held | dict(values.items()), instance=user)
        if form.is_valid():
            form.save()
    return form


class SettingsForm(forms.ModelForm[PlayerSettings]):
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES)

    class Meta:
        model = PlayerSettings
        fields = ["language", "music_volume", "sfx_volume", "notifications", "show_online_status"]
        widgets = {name: forms.NumberInput({"type": "range", "max": 100}) for name in ("music_volume", "sfx_volume")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {**self.initial, "language": get_language()}


class TokenForm(forms.ModelForm[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["label"]
        labels = {"label": _("What it is for")}


class ExchangeForm(forms.Form):
    acorns = forms.IntegerField(label=_("Acorns"), min_value=1, max_value=MAX_EXCHANGE, initial=1)
    direction = forms.TypedChoiceField(choices=[(1, "buy"), (-1, "sell")], coerce=int)
    # Made with the page, so that a double tap or a resent form exchanges once.
    key = forms.UUIDField(initial=uuid.uuid4, widget=forms.HiddenInput)


class InvitationForm(forms.ModelForm[Invitation]):
    class Meta:
        model = Invitation
        fields = ["role", "note"]


class RoleForm(forms.Form):
    role = forms.ChoiceField(choices=Role.choices)


class ShortTextField(forms.CharField):
    """A reason or a note, kept as one line."""

    widget = forms.Textarea({"rows": 3})

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=LONGEST_REASON, **kwargs)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())
