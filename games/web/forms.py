"""The fields that the pages' forms share."""

from typing import Any

from django import forms

from games.errors import Malformed
from games.names import clean_line


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def set_choices(self, **choices: Any) -> None:
        for name, offered in choices.items():
            field: Any = self.fields[name]
            field.choices = offered


class LineField(forms.CharField):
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
    return forms.CharField(widget=widget, strip=False, max_length=1000, **options)
