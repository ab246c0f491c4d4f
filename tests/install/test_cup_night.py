"""A cup on a real server, which is killed in mid-round."""

from bench.servers import free_port
from tests.conditions import eventually
from tests.people import ok, play_to_the_end
from tests.servers import Installation, is_running
from tests.tournaments.events import cup


def test_a_restart_in_mid_round_loses_no_table_and_seats_none_twice(tmp_path):
    installation, port = Installation(tmp_path), free_port()
    with installation.serving(port=port) as server:
        people = [server.person(f"p{n}") for n in range(4)]
        settings = {"slug": server.club_of(*people), "rounds": 2, "table_size": 2}
        event = cup(people[0], people, "gazump", real_cards=False, **settings)
        first, second = event.tables()
        event.finish(first)
        before, children = (event.tables(), event.standings()), server.children()
        server.process.kill()
        eventually(lambda: not any(map(is_running, children)))
    with installation.serving(port=port):
        assert (event.tables(), event.standings()) == before
        seated = people[0].match(second["match"])["players"]
        play_to_the_end(second["match"], [event.people[name] for name in seated])
        ok(event.seat(2))
        event.finish_all()
        assert (event.status, sum(event.points().values())) == ("finished", 24)
