"""What a page says, for the tests that have no browser."""

import html
import re

from django.utils.html import strip_tags


def markup(page):
    """The HTML on one line, as if its template had no line breaks or indents."""
    joined = re.sub(r"(?<=>)\s*\n\s*|\s*\n\s*(?=<)", "", page)
    return " ".join(joined.split())


def words(page):
    """The text, with single spaces, and without the frames that wait to be played."""
    shown = re.sub(r"<template.*?</template>", "", page, flags=re.DOTALL)
    spaced = re.sub(r"<(td|th|li|p|div|dd|br)\b", r" \g<0>", shown)
    return " ".join(html.unescape(strip_tags(spaced)).split())


def read(person, path, **query):
    return words(person.browser.get(path, query).text)
