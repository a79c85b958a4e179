"""A player's own words beside an Edge or a talent. Each is a line of the field `reminders`."""

from collections.abc import Iterable

from tablehand.core.language.line import line
from tablehand.web.screens.page import Outcome, Page, Values, first
from tablehand.web.screens.sheet.subjects import subject_of


def read_reminders(text: str, names: Iterable[str]) -> tuple[dict[str, str], list[str]]:
    """Those that are about one of `names`, by that name, and the other lines."""
    others = list(filter(None, map(str.strip, text.splitlines())))
    beside = {}
    for name in names:
        if found := next((one for one in others if one.startswith(f"{name}:")), None):
            others.remove(found)
            beside[name] = found.removeprefix(f"{name}:").strip()
    return beside, others


def dialog(page: Page) -> str:
    subject = subject_of(page, page.ui.get("who", ""))
    about = page.ui.get("about", "")
    beside, _ = read_reminders(subject.lead.reminders, [about])
    context = {"who": subject.name, "about": about, "text": beside.get(about, "")}
    return page.render("sheet/dialogs/reminder.html", context)


def save(page: Page, values: Values) -> Outcome:
    about = first(values, "about")
    text = " ".join(first(values, "text").split())
    lines = []
    for member in subject_of(page, first(values, "who")).members:
        _, kept = read_reminders(member.reminders, [about])
        written = "\n".join([*kept, f"{about}: {text}"] if text else kept)
        lines.append(line("set", member.name, reminders=written or "none"))
    return Outcome(lines)
