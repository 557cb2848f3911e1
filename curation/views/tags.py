"""Template filters, available to every template."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from django import template
from django.conf import settings
from django.utils.html import escape, format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString, mark_safe

from curation.entries import Field
from curation.facts import Claim
from curation.importers.limits import MAX_FILE_BYTES
from curation.importers.outside_ages import COMPARISON
from curation.review.comparison import FIELD_NAMES

register = template.Library()


@register.filter
def n(number: float | None) -> str:
    return f"{number or 0:,}"


@register.filter
def minus(first: int, second: int) -> int:
    return first - second


@register.filter
def years(age: float | None) -> str:
    return "" if age is None else f"{age:g}"


@register.filter
def percent_of(part: float, whole: float) -> str:
    if not whole:
        return ""
    # Rounding must not pass off nearly all as all.
    return f"{min(part / whole, 0.999):.1%}" if part < whole else "100%"


@register.filter
def spaced(text: str) -> str:
    return text.replace("_", " ").replace("|", ", ")


@register.filter
def as_query(filters: Mapping[str, str]) -> str:
    return f"?{urlencode(filters)}" if filters else ""


@register.filter
def field_name(field: str) -> str:
    return FIELD_NAMES[Field(field)]


@register.filter
def as_read(claim: Claim) -> str:
    """What stands for a claim's value, which is empty where it sets no label."""
    return claim.value or (COMPARISON if claim.precision == COMPARISON else "unreadable")


@register.filter
def tier(name: str | None) -> str:
    return format_html('<span class="tier {}">{}</span>', name, spaced(name)) if name else ""


@register.filter
def highlight(text: str, phrases: Sequence[str]) -> SafeString:
    pattern = "|".join(re.escape(each) for each in sorted(phrases, key=len, reverse=True) if each)
    parts = re.split(f"({pattern})", text) if pattern else [text]
    marked = (
        f"<mark>{escape(part)}</mark>" if i % 2 else escape(part) for i, part in enumerate(parts)
    )
    return mark_safe("".join(marked))


@register.simple_tag(takes_context=True)
def current(context: template.Context, *names: str) -> Any:
    """Marks the navigation's link to the section that is showing."""
    match = context["request"].resolver_match
    return mark_safe('aria-current="page"') if match and match.url_name in names else ""


@register.simple_tag
def upload_limits() -> SafeString:
    """For `files.js`, which checks them before anything is sent."""
    limits = settings.DATA_UPLOAD_MAX_NUMBER_FILES, MAX_FILE_BYTES // 10**6
    return format_html('data-most-files="{}" data-most-megabytes="{}"', *limits)
