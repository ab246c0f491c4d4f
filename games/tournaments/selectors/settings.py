"""A tournament's settings in words, for its page and the club's log, and which can still change."""

from zoneinfo import ZoneInfo

from django.template.defaultfilters import date as date_format

from games.matches.selectors.words import duration
from games.models import Tournament
from games.tournaments.standings import in_words, points_by_place

FREE_AFTER_THE_START = ("name", "turn_seconds", "ends_at", "rounds", "final_table")


def why_fixed(tournament: Tournament, setting: str) -> str:
    """Empty if it can change."""
    if setting == "name":
        return ""
    if tournament.is_over:
        return f"It is {tournament.status}"
    if tournament.started_at and setting not in FREE_AFTER_THE_START:
        return "It has started"
    is_settled = tournament.is_final(tournament.round) and setting in ("rounds", "final_table")
    return "The final is seated" * is_settled


def settings_in_words(tournament: Tournament) -> dict[str, str]:
    game, scale = tournament.rules, points_by_place(tournament.scale, tournament.table_size)
    where = "with real cards" if tournament.real_cards else "on phones"
    words = {
        "name": tournament.name,
        "kind": "a league" if tournament.is_league else f"a cup night {where}",
        "game": game.title,
    }
    if game.options:
        terms = (each.in_words(tournament.options[each.name]) for each in game.options)
        words[f"terms of {game.title}"] = ". ".join(terms)
    if tournament.is_league:
        end = tournament.ends_at and tournament.ends_at.astimezone(
            ZoneInfo(tournament.club.time_zone)
        )
        words["number of matches each"] = str(tournament.matches_each)
        words["most matches at once"] = str(tournament.at_once)
        words["end"] = date_format(end, "j M Y, H:i T") if end else "its last result"
    else:
        words["number of rounds"] = str(tournament.rounds)
        words["final"] = "one table of the leaders" if tournament.final_table else "none"
    if not tournament.real_cards:
        words["time for a move"] = duration(tournament.turn_length)
    if len(game.seats) > 1:
        words["most seats at a table"] = str(tournament.table_size)
    return words | {"points by place": ", ".join(map(in_words, scale))}
