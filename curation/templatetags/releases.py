"""Lets the speaker page say whether its person is left out of releases."""

from django import template

from curation.releases.exclusions import exclusion_of

register = template.Library()
register.simple_tag(exclusion_of)
