"""What a page says, for the tests that have no browser."""

import html
import re

from django.utils.html import strip_tags

from games.web.long_polling import HEADER, LongPoll, current_versions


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


def is_current(page):
    """Whether the server would keep an open page waiting for news."""
    tokens = re.findall('data-watch="(.+?)"', page)
    assert tokens
    return all(_has_no_news(LongPoll.from_token(html.unescape(each))) for each in tokens)


def is_held(response):
    """Whether the server would keep this reply of the API back."""
    return _has_no_news(LongPoll.from_header(response[HEADER]))


def _has_no_news(poll):
    return current_versions(poll.versions.keys()).issuperset(poll.versions.values())
