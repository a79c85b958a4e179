"""A simulation's reports, for people at a terminal."""

from collections.abc import Iterator, Sequence
from textwrap import fill

from tablehand.cli.terminal.bars import bar, percentage
from tablehand.core.names import listed
from tablehand.table.simulator.lineup import Lineup
from tablehand.table.simulator.reports import Difference, Estimate, Report, binned
from tablehand.table.simulator.simulation import Simulation
from tablehand.table.simulator.tuning import Tuned

_Row = tuple[str, ...]


def simulation_text(simulation: Simulation) -> str:
    first, *others = simulation.reports
    parts = [
        f"{first.label}: {simulation.fights:,} fights, seed {simulation.seed}. "
        "In brackets, the 95% interval.",
        "\n".join(fill(text, 80, subsequent_indent="  ") for text in _lineup(simulation.lineup)),
        _aligned(list(_chances(first))),
        _aligned(list(_means(first))),
        _aligned(list(_lengths(first))),
        *map(_comparison, others),
    ]
    if any(report.stalled.value for report in simulation.reports):
        parts.append(f"A stalled fight was stopped after {simulation.round_limit} rounds.")
    return "\n\n".join([*parts, fill(f"Tactics: {simulation.tactics}", 80)])


def tuning_text(tuned: Tuned) -> str:
    rows = [
        (
            f"{tuned.group} ×{trial.count}",
            f"wins {percentage(trial.won.value)}",
            f"a death {percentage(trial.anyone_dead.value)}",
            bar(trial.won.value),
        )
        for trial in tuned.trials
    ]
    return _aligned(rows)


def _lineup(lineup: Lineup) -> Iterator[str]:
    yield f"{listed(map(str, lineup.party))} against {listed(map(str, lineup.foes))}."
    if lineup.left_out:
        yield f"Left out: {listed(f'{one} ({one.reason})' for one in lineup.left_out)}."
    if any(one.reason == "hidden" for one in lineup.left_out):
        yield "To count those who are hidden, add --hidden."
    for one in (*lineup.party, *lineup.foes):
        if one.unused:
            yield f"Unused by {one.name}: {listed(one.unused)}."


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
    bins = binned(report)
    tallest = max(share for _, share in bins)
    for rounds, share in bins:
        label = f"Ends in {'round' if rounds.isdecimal() else 'rounds'} {rounds}"
        yield label, percentage(share), bar(share / tallest)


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
    """Align labels to the left and figures to the right. The last column is not padded."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for label, *figures, last in rows:
        padded = map(str.rjust, figures, widths[1:])
        lines.append("  ".join(["", label.ljust(widths[0]), *padded, last]).rstrip())
    return "\n".join(lines)
