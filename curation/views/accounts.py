from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import BaseUserCreationForm
from django.contrib.auth.models import User
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare

from curation.accounts import first_account_token
from curation.db import writing


@login_not_required
def setup(request: HttpRequest, token: str) -> HttpResponse:
    with writing():
        if not constant_time_compare(token, first_account_token()):
            raise Http404
        form: BaseUserCreationForm[User] = BaseUserCreationForm(request.POST or None)
        if form.is_valid():
            form.instance.is_superuser = True
            login(request, form.save())
            return redirect("home")
    return render(request, "accounts/setup.html", {"form": form})


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    connection.ensure_connection()
    return JsonResponse({"status": "ok"})
