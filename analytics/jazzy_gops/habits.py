"""How one player's Jazzy Gops differs from the club's."""

from analytics.shared.figure import Figure, counted, mean, total, with_shares
from analytics.shared.gaps import MORE_FALSE_ALARMS, Sample
from analytics.shared.totals import Totals
from games.jazzy_gops.cards import HIGH_ACE, LOW_ACE, NAMES, ORDER, PRIZES, SUIT

AIMS = {
    "most": "goes for the most points",
    "middle": "gets caught in the middle",
    "fewest": "goes for the fewest points",
}


def habits(own: Totals) -> list[Figure]:
    return [_bids(own), _aims(own)]


def _ranks_bid(totals: Totals, prize: str) -> Sample:
    times = {ORDER[card]: totals[f"bid:{prize}:{card}"] for card in SUIT}
    times[HIGH_ACE] = totals[f"high_ace:{prize}"]
    times[LOW_ACE] -= times[HIGH_ACE]
    return Sample.pooled(Sample(n, n * rank, n * rank**2) for rank, n in times.items())


def _bids(own: Totals) -> Figure:
    rows = [
        {
            "prize": p,
            **mean(_ranks_bid(own, p)),
            **counted(own, count=[f"bid:{p}:{c}" for c in SUIT]),
        }
        for p in PRIZES
    ]
    return Figure(
        key="own-bids",
        question="What do they bid for each prize?",
        reading="The mean rank of their bids: a low Ace is 1, a King 13 and a high Ace 14.",
        columns={"prize": "Prize", "count": "Bids", "mean": "Their bid"},
        rows=rows,
        value="mean",
        is_rate=False,
        false_alarms=MORE_FALSE_ALARMS,
        names=NAMES,
        subject="mean bid for the {prize} (out of 14)",
        if_high="{who} fights for the {prize}: their bid ranks {seen} of 14 on average, and the "
        "club’s {expected}.",
        if_low="{who} lets the {prize} go: their bid ranks {seen} of 14 on average, and the club’s "
        "{expected}.",
        sample_size=total(rows, "count"),
        sample_unit="bids",
    )


def _aims(own: Totals) -> Figure:
    rows = [{"pile": aim, **counted(own, deals=f"pile:{aim}")} for aim in AIMS]
    return Figure(
        key="own-aims",
        question="Do they end a deal with the most points, or the fewest?",
        reading="Where their pile stood when each deal was scored. A pile that is level with "
        "another scores nothing, so it counts as the middle.",
        columns={"pile": "Their pile", "deals": "Deals", "rate": "Share"},
        rows=with_shares(rows, "deals"),
        value="rate",
        false_alarms=MORE_FALSE_ALARMS,
        names=AIMS,
        subject="share of deals that end with the {row[pile]} points",
        if_high="{who} {pile}: {seen} of their deals end that way, against the club’s {expected}.",
        sample_size=total(rows, "deals"),
        sample_unit="deals",
    )
