"""What the conformance suite must be told about each game that the protocol does not say."""

from collections import Counter
from itertools import combinations_with_replacement

from games.jazzy_gops.cards import SUIT, bid_of, ranks_in


class GazumpKit:
    def every_move(self):
        cards = range(1, 13)
        yield from ({"type": kind} for kind in ("roll", "pass"))
        yield from ({"type": kind, "card": c} for kind in ("pick_up", "gazump") for c in cards)
        for size in (0, 1, 2):
            for played in combinations_with_replacement(cards, size):
                yield {"type": "play", "cards": list(played)}

    def check_cards(self, state, deal):
        for hand, table, dealt in zip(state.hands, state.tables, deal["hands"], strict=True):
            assert sorted(hand + table) == sorted(dealt)

    def disguise(self, events, position, seat, rng):
        """Swap one card that another seat has never shown for one from the unused deck."""
        deal, *rest = events
        hands = [list(hand) for hand in deal["hands"]]
        other = rng.choice([s for s in range(len(hands)) if s != seat])
        unused = Counter(dict.fromkeys(range(1, 13), 4)) - Counter(c for h in hands for c in h)
        if position.state.hands[other] and unused:
            hands[other].remove(rng.choice(position.state.hands[other]))
            hands[other].append(rng.choice(sorted(unused)))
        return [{"type": "deal", "hands": hands}, *rest]


class JazzyGopsKit:
    def every_move(self):
        for card in SUIT:
            for call in ({}, {"ace": "high"}, {"ace": "low"}):
                yield {"type": "bid", "card": card, **call}

    def check_cards(self, state, deal):
        turned_up = deal["prizes"][: state.turned_up]
        taken = [card for pile in state.piles for card in pile]
        assert len(set(taken)) == len(taken)
        assert set(taken) <= set(turned_up) - set(state.prize)
        prizes_shown = len(turned_up) - (state.joker == "rides" and "JOKER" in turned_up)
        settled = prizes_shown - bool(state.prize)
        for hand in state.unspent:
            assert len(set(hand + state.set_aside)) == 13 - settled

    def disguise(self, events, position, seat, rng):
        """Shuffle the prizes that lie face down, and change the other seats' sealed bids."""
        state, events = position.state, list(events)
        last_deal = max(n for n, event in enumerate(events) if event["type"] == "deal")
        hidden = list(state.stack[state.turned_up :])
        rng.shuffle(hidden)
        events[last_deal] = {"type": "deal", "prizes": [*state.stack[: state.turned_up], *hidden]}
        for back in range(1, 1 + sum(map(bool, state.bids))):
            if (bidder := events[-back]["seat"]) != seat:
                rank = rng.choice(ranks_in(state.unspent[bidder]))
                events[-back] = {"type": "bid", "seat": bidder, **bid_of(rank)}
        return events


class StickOrSwapKit:
    def every_move(self):
        return [{"type": "stick"}, {"type": "swap"}]

    def check_cards(self, state, deal):
        assert sorted(state.hands + state.spares) == sorted(deal["cards"])

    def disguise(self, events, position, seat, rng):
        """Deal afresh every card but the one that the seat holds."""
        deal, *rest = events
        held = None if seat is None else position.state.hands[seat]
        others = rng.sample([c for c in range(1, 14) if c != held], len(deal["cards"]))
        cards = [card if card == held else others.pop() for card in deal["cards"]]
        return [{"type": "deal", "cards": cards}, *rest]


KITS = {"gazump": GazumpKit(), "jazzy_gops": JazzyGopsKit(), "stick_or_swap": StickOrSwapKit()}
