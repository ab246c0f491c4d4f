"""The manual's links lead somewhere."""

import re
from pathlib import Path

from django.utils.text import slugify

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def links_on(page):
    """Each as a file and a heading, which may be empty."""
    for path, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        yield (page.parent / path).resolve() if path else page, heading


def leads_somewhere(file, heading):
    if not (heading and file.exists()):
        return file.exists()
    return heading in map(slugify, re.findall(r"^#+ (.*)", file.read_text(), re.MULTILINE))


def test_each_link_has_its_file_and_heading():
    links = [(page.name, *link) for page in PAGES for link in links_on(page)]
    assert [link for link in links if not leads_somewhere(*link[1:])] == []


def test_the_readme_lists_every_page():
    readme = ROOT / "README.md"
    assert set(PAGES) - {file for file, _ in links_on(readme)} == {readme}
