"""Printing each figure beside its baseline."""

from statistics import quantiles


def heading(text: str) -> None:
    print(f"\n{text}", flush=True)


def compare(
    what: str,
    figure: float,
    baseline: float,
    unit: str,
    *,
    at_least: float | None = None,
    at_most: float | None = None,
) -> None:
    ratio = figure / baseline
    line = f"{figure:,.1f} {unit} against {baseline:,.1f}: {ratio:.3g} times"
    _print(what, line + _verdict(ratio, at_least, at_most))


def state(what: str, figure: float, unit: str, *, at_most: float | None = None) -> None:
    _print(what, f"{figure:,.2f} {unit}{_verdict(figure, None, at_most)}")


def percentile_95(values: list[float]) -> float:
    return quantiles(values, n=20)[-1]


def _verdict(value: float, at_least: float | None, at_most: float | None) -> str:
    if at_least is not None:
        return f" (target {at_least} or more: {'met' if value >= at_least else 'MISSED'})"
    if at_most is not None:
        return f" (target {at_most} or less: {'met' if value <= at_most else 'MISSED'})"
    return ""


def _print(what: str, line: str) -> None:
    print(f"  {what:<50} {line}", flush=True)
