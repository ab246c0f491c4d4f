"""Lets a match's own page show its ratings, though `games` cannot import them."""

from django import template

from analytics.selectors import rating_changes

register = template.Library()
register.simple_tag(rating_changes)
