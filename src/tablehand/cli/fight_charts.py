"""A simulation's reports, for people at a terminal."""

from collections.abc import Iterator, Sequence
from math import ceil
from textwrap import fill

from tablehand.cli.bars import bar, percentage
from tablehand.table.fight_reports import Difference, Estimate, Report
from tablehand.table.simulation import Simulation

_ROUND_BARS = 12

_Row = tuple[str, ...]


def described(simulation: Simulation) -> str:
    first, *others = simulation.reports
    parts = [
        f"{first.label}: {simulation.fights:,} fights, seed {simulation.seed}. "
        "In brackets, the 95% interval.",
        _aligned(list(_chances(first))),
        _aligned(list(_means(first))),
        _aligned(list(_lengths(first))),
        *map(_comparison, others),
    ]
    if any(report.stalled.value for report in simulation.reports):
        parts.append(f"A stalled fight was stopped after {simulation.round_limit} rounds.")
    return "\n\n".join([*parts, fill(f"Tactics: {simulation.tactics}", 80)])


def _chances(report: Report) -> Iterator[_Row]:
    def row(label: str, chance: Estimate) -> _Row:
        interval = f"({percentage(chance.low)} to {percentage(chance.high)})"
        return label, percentage(chance.value), interval, bar(chance.value)

    yield row("Won", report.won)
    yield row("Lost", report.lost)
    if report.stalled.value:
        yield row("Stalled", report.stalled)
    yield row("Someone goes down", report.anyone_down)
    yield row("Someone dies", report.anyone_dead)
    for hero in report.heroes:
        yield row(f"{hero.name} goes down", hero.down)
        if report.anyone_dead.value:
            yield row(f"{hero.name} dies", hero.dead)


def _means(report: Report) -> Iterator[_Row]:
    spent = [(f"{each.name}: {each.resource} spent", each.mean) for each in report.spent]
    for label, mean in [("Rounds", report.rounds), *spent]:
        yield label, f"{mean.value:.2f}", f"({mean.low:.2f} to {mean.high:.2f})", ""


def _lengths(report: Report) -> Iterator[_Row]:
    width = ceil(len(report.lengths) / _ROUND_BARS)
    bins = [report.lengths[at : at + width] for at in range(0, len(report.lengths), width)]
    shares = [sum(share for _, share in lengths) for lengths in bins]
    for lengths, share in zip(bins, shares, strict=True):
        first, last = lengths[0][0], lengths[-1][0]
        label = f"round {first}" if first == last else f"rounds {first} to {last}"
        yield f"Ends in {label}", percentage(share), bar(share / max(shares))


def _comparison(report: Report) -> str:
    def row(change: Difference) -> _Row:
        before, after = (
            percentage(figure) if change.is_chance else f"{figure:.2f}"
            for figure in (change.before, change.after)
        )
        verdict = "more than noise" if change.more_than_noise else "within the noise"
        return change.label, before, "→", after, verdict

    return f"{report.label}:\n{_aligned([row(change) for change in report.differences])}"


def _aligned(rows: Sequence[_Row]) -> str:
    """Labels to the left and figures to the right. The last column runs free."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for label, *figures, last in rows:
        padded = map(str.rjust, figures, widths[1:])
        lines.append("  ".join(["", label.ljust(widths[0]), *padded, last]).rstrip())
    return "\n".join(lines)
