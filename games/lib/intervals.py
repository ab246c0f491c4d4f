"""95% intervals, for the figures and the arena alike."""

from math import sqrt

Z_95 = 1.959964
_T_95_FOR_FEW = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


def rate_interval(successes: float, trials: float) -> list[float]:
    """Wilson's 95% interval, which stays honest for small samples and for rates near 0 or 1."""
    centre = successes + Z_95**2 / 2
    spread = Z_95 * sqrt(successes * (trials - successes) / (trials or 1) + Z_95**2 / 4)
    whole = trials + Z_95**2
    low = (centre - spread) / whole if successes else 0.0
    high = (centre + spread) / whole if successes < trials else 1.0
    return [low, high]


def t_95(freedom: int) -> float:
    """Student's t, by the Cornish-Fisher series, which is within 1% from five degrees up."""
    z = Z_95
    series = z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    return _T_95_FOR_FEW.get(freedom, series)
