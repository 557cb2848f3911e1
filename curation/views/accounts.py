"""Getting in, and one's own account."""

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, LogoutView, PasswordResetConfirmView
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse_lazy
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from curation.db import writing
from curation.models import Invitation
from curation.team import accounts
from curation.team.login import LoginForm, PasswordForm
from curation.team.roles import ANYONE, needs, role_of
from curation.views.common import user_of


@login_not_required
def setup(request: HttpRequest, token: str) -> HttpResponse:
    with writing():
        if not constant_time_compare(token, accounts.first_account_token()):
            return _spent(request)
        return _sign_up(request, None)


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    with writing():
        invitation = accounts.invitation_for(token)
        return _sign_up(request, invitation) if invitation else _spent(request)


def _spent(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/spent.html", status=404)


def _sign_up(request: HttpRequest, invitation: Invitation | None) -> HttpResponse:
    form: UserCreationForm[User] = UserCreationForm(request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/join.html", {"form": form, "invitation": invitation})
    user = form.save(commit=False)
    accounts.join(user, invitation)
    login(request, user)
    return redirect("home")


@needs(ANYONE)
def account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = PasswordForm(user, request.POST or None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed.")
        return redirect("account")
    return _account(request, form)


def _account(request: HttpRequest, form: PasswordForm, secret: str = "") -> HttpResponse:
    user = user_of(request)
    form.fields["old_password"].widget.attrs.pop("autofocus")
    tokens = user.tokens.order_by("pk")
    context = {"form": form, "role": role_of(user), "tokens": tokens, "secret": secret}
    return render(request, "accounts/account.html", context)


@needs(ANYONE)
@never_cache
@require_POST
def tokens(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    _, secret = accounts.new_token(user, request.POST.get("name", ""))
    return _account(request, PasswordForm(user), secret)


@needs(ANYONE)
@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    user_of(request).tokens.filter(pk=pk).delete()
    return redirect("account")


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    connection.ensure_connection()
    return JsonResponse({"status": "ok"})


_login = LoginView.as_view(template_name="accounts/login.html", form_class=LoginForm)
_reset = PasswordResetConfirmView.as_view(
    template_name="accounts/reset.html", success_url=reverse_lazy("home"), post_reset_login=True
)

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("setup/<token>/", setup, name="setup"),
    path("join/<token>/", join, name="join"),
    path("reset/<uidb64>/<token>/", _reset, name="reset"),
    path("login/", _login, name="login"),
    path("logout/", needs(ANYONE)(LogoutView.as_view()), name="logout"),
    path("account/", account, name="account"),
    path("account/tokens/", tokens, name="tokens"),
    path("account/tokens/<int:pk>/revoke/", revoke_token, name="revoke_token"),
]
