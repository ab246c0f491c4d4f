"""What the pages' forms share."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.errors import Code, Malformed, Refusal
from games.models import Player
from games.names import clean_line


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""


class LineField(forms.CharField):
    def clean(self, value: Any) -> str:
        try:
            return clean_line(super().clean(value))
        except Malformed as refusal:
            raise forms.ValidationError(refusal.detail) from None


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")


def password_field(purpose: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": f"{purpose}-password"})
    return forms.CharField(widget=widget, strip=False, max_length=1000, **options)


def visitor(request: HttpRequest) -> Player:
    """The player behind a view that requires a login."""
    if not isinstance(request.user, Player):
        raise PermissionDenied
    return request.user


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def form_page(
    request: HttpRequest,
    form: forms.Form,
    act: Callable[..., HttpResponse],
    template: str = "form.html",
    **context: Any,
) -> HttpResponse:
    """Show a form, or call ``act`` with its fields. A refusal that they can mend is shown on it."""
    if form.is_valid():
        try:
            return act(**form.cleaned_data)
        except Refusal as refusal:
            is_barred = refusal.code.status in (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
            if is_barred and refusal.code is not Code.WRONG_PASSWORD:
                raise
            form.add_error(None, refusal.detail)
    status = HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK
    return render(request, template, {"form": form, **context}, status=status)


def done(request: HttpRequest, message: str, to: Any, *arguments: str) -> HttpResponse:
    messages.success(request, message)
    return redirect(to, *arguments)
