"""A whole Cardclub bot. It accepts every invitation, and plays whenever it is its turn.

python example_bot.py http://127.0.0.1:8000 TOKEN
"""

import json
import random
import sys
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def choose(match):
    """Your strategy goes here: match["state"] is what your seat can see."""
    return random.choice(match["legal_moves"])


def call(method, path, body=None):
    headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}
    data = None if body is None else json.dumps(body).encode()
    request = Request(f"{SERVER}/api/v1{path}", data, headers, method=method)
    with urlopen(request, timeout=70) as reply:
        return json.load(reply)


def play_what_waits():
    # The server holds this reply until some match needs us, so there is no polling.
    for match in call("GET", "/matches/?waiting_on=me&wait=60")["results"]:
        if match["status"] == "open":
            # Or, in a match over days, the server would always GAZUMP for us.
            call("PUT", f"/matches/{match['id']}/orders/", {"gazump": "ask"})
            call("POST", f"/matches/{match['id']}/join/")
        elif match["legal_moves"]:
            call("POST", f"/matches/{match['id']}/moves/", choose(match))


# `cardclub arena` and `cardclub bot` take `choose` alone.
if __name__ == "__main__":
    SERVER, TOKEN = sys.argv[1:]
    while True:
        try:
            play_what_waits()
        except HTTPError as error:
            if error.code == 401:
                sys.exit("The token is unknown or revoked.")
            print(error.code, error.read().decode(), file=sys.stderr)
            time.sleep(int(error.headers.get("Retry-After", 1)))
        except OSError as error:
            # Nothing is lost: a move that did land is simply no longer waiting.
            print(error, file=sys.stderr)
            time.sleep(5)
