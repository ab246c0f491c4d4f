import pytest

from tests.browsers import logged_in


@pytest.fixture
def table_of(server, open_browser):
    """Makes a club of people, each with a browser. Unless asked, nothing plays out in it."""

    def seat(*names, reduced_motion="reduce", **options):
        people = [server.person(name) for name in names]
        slug = server.club_of(*people, visibility="private")
        pages = [open_browser(server.url, reduced_motion=reduced_motion, **options) for _ in people]
        return people, list(map(logged_in, pages, people)), slug

    return seat
