"""Short ways to describe JSON that is no model's row."""

from collections.abc import Iterable
from typing import Any

from rest_framework import serializers as s


def shape(name: str, about: str = "", /, **fields: Any) -> type[s.Serializer[Any]]:
    return type(name, (s.Serializer,), {"__doc__": about, **fields})


def text(about: str = "", **options: Any) -> s.CharField:
    """It may be empty."""
    return s.CharField(allow_blank=True, help_text=about or None, **options)


def texts(about: str = "", **options: Any) -> s.ListField:
    return s.ListField(child=s.CharField(), help_text=about or None, **options)


def number(about: str = "", **options: Any) -> s.FloatField:
    """It is null where it is unknown or undefined."""
    return s.FloatField(allow_null=True, help_text=about or None, **options)


def counts(*names: str) -> dict[str, s.IntegerField]:
    return {name: s.IntegerField() for name in names}


def one_of(values: Iterable[str], **options: Any) -> s.ChoiceField:
    return s.ChoiceField([str(value) for value in values], **options)


def flag(about: str = "") -> s.BooleanField:
    return s.BooleanField(default=False, help_text=about or None)
