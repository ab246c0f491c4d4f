"""Waiting, deadlines and notices, against the running product."""

import socket
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import cycle
from urllib.parse import urlsplit

import psycopg

from tests.conditions import eventually
from tests.people import ok, problem, start_match
from tests.receivers import Receiver


def test_waiting_clients_hear_of_what_happens_on_another_web_server(either_server):
    ada, bo, cy = map(either_server.person, ("ada", "bo", "cy"))
    match_id, (first, second) = start_match("gazump", [ada, bo])
    events = f"/matches/{match_id}/events/?wait=60&after="
    with ThreadPoolExecutor() as pool:
        with either_server.installation.another_web_server() as url:
            move = pool.submit(second.at(url).read, f"{events}0")
            inbox = pool.submit(cy.at(url).read, "/matches/?waiting_on=me&game=gazump&wait=60")
            end = pool.submit(second.at(url).read, f"{events}999")
            cut_short = pool.submit(
                cy.at(url).read, "/matches/?waiting_on=me&status=active&wait=60"
            )
            ok(ada.post("/matches/", {"game": "jazzy_gops", "players": [ada.name, cy.name, None]}))
            assert not wait([move, inbox, end, cut_short], timeout=1).done

            ok(first.move(match_id, {"turn": 0, "type": "roll"}))
            assert move.result(20)["results"][0]["type"] == "roll"
            invitation = ok(
                ada.post("/matches/", {"game": "gazump", "players": [ada.name, cy.name]})
            )
            assert [match["id"] for match in inbox.result(20)["results"]] == [invitation["id"]]
            assert not end.done()
            ok(first.act(match_id, "resign"))
            assert end.result(20)["results"] == []
        assert cut_short.result(20)["results"] == []


def test_a_wait_runs_out_with_an_ordinary_empty_reply(server):
    ada = server.person("ada")
    reply = ada.get("/matches/?waiting_on=me&wait=0.3")
    assert reply.json() == {"results": [], "next": None}
    assert not any("hold" in header for header in reply.headers)
    for bad in ("-1", "nan", "soon"):
        assert problem(ada.get(f"/matches/?waiting_on=me&wait={bad}")) == (400, "malformed")


def test_a_crowd_of_waiting_clients_holds_no_thread_and_no_connection(postgres_server):
    """There are far more of them than threads or connections, so holding either would jam it."""
    people = list(map(postgres_server.person, ("ada", "bo", "cy")))
    match_id, (first, *_) = start_match("gazump", people)
    path = f"/api/v1/matches/{match_id}/events/?after=0&wait=60"
    request = f"GET {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer "
    address = ("127.0.0.1", urlsplit(postgres_server.url).port)
    crowd = [socket.create_connection(address, 30) for _ in range(150)]
    for client, person in zip(crowd, cycle(people)):
        client.sendall(f"{request}{person.token}\r\n\r\n".encode())
    assert first.match(match_id)["last_event"] == 0
    for client in crowd[100:]:
        client.close()
    with psycopg.connect(postgres_server.installation.environment["DATABASE_URL"]) as database:
        query = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
        assert database.execute(query).fetchone()[0] < 60
    ok(first.move(match_id, {"turn": 0, "type": "roll"}))
    for client in crowd[:100]:
        with client, client.makefile("rb") as reply:
            headers = dict(line.split(b" ", 1) for line in iter(reply.readline, b"\r\n"))
            assert b'"roll"' in reply.read(int(headers[b"content-length:"]))


def test_the_worker_moves_for_a_late_seat_and_sends_mail_and_webhooks(either_server, smtp_server):
    ada, bo = map(either_server.person, ("ada", "bo"))
    address = f"{bo.name}@example.org"
    smtp_server.give_address(bo, address)
    with Receiver() as receiver:
        ok(bo.post("/me/channels/", {"url": receiver.url, "kinds": ["match_over"]}))
        match_id, _ = start_match("gazump", [ada, bo], turn_seconds=2)
        roll = ada.read(f"/matches/{match_id}/events/?after=0&wait=60")["results"][0]
        assert (roll["type"], roll["source"]) == ("roll", "timeout")
        ok(ada.act(match_id, "resign"))
        (payload,) = eventually(lambda: receiver.payloads)
    assert payload["url"] == f"{either_server.url}/matches/{match_id}/"
    eventually(lambda: any("is over" in each.get_content() for each in smtp_server.to(address)))
