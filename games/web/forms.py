"""The fields that the pages' forms share."""

from collections.abc import Iterable
from typing import Any, Self

from django import forms
from django.db.models import Model

from games.errors import Malformed
from games.models import Player
from games.models.fields import max_length_of, unguessable_id
from games.names import MAX_PASSWORD_LENGTH, clean_line

PASSWORD_HELP = "At least 8 characters."


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def unused_fields(self) -> Iterable[str]:
        """Those that its other answers hide, and so must not hold it up."""
        return ()

    def clean(self) -> dict[str, Any]:
        for name in self.unused_fields():
            if self.errors.pop(name, None):
                self.cleaned_data[name] = self[name].initial
        return self.cleaned_data

    def set_choices(self, **choices: Any) -> None:
        for name, offered in choices.items():
            field: Any = self.fields[name]
            field.choices = offered


class LineField(forms.CharField):
    @classmethod
    def like(cls, model: type[Model], name: str, **options: Any) -> Self:
        """With the limit of the model's field that it fills."""
        return cls(max_length=max_length_of(model, name), **options)

    def to_python(self, value: Any) -> str:
        """Cleans the line before its length is checked, since it can grow as it is normalised."""
        try:
            return clean_line(super().to_python(value) or "")
        except Malformed as refusal:
            raise forms.ValidationError(refusal.detail) from None


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")


def password_field(purpose: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": f"{purpose}-password"})
    return forms.CharField(widget=widget, strip=False, max_length=MAX_PASSWORD_LENGTH, **options)


def email_field(help_text: str) -> forms.EmailField:
    return forms.EmailField(
        required=False, max_length=max_length_of(Player, "email"), help_text=help_text
    )


def key_field() -> forms.SlugField:
    """A page's Idempotency-Key: new each time that its form is shown."""
    return forms.SlugField(max_length=16, widget=forms.HiddenInput, initial=unguessable_id)
