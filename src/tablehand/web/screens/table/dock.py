"""The dock: open questions with what led to them, one's own last roll, and what has fallen due."""

import time

from msgspec import Struct

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Button, Prompt
from tablehand.core.model.facts import Fact
from tablehand.core.names import GM, counted, listed
from tablehand.core.rules.withholding import describe
from tablehand.table.buttons.hands import ShownSection
from tablehand.table.buttons.moves import describe_button
from tablehand.table.buttons.questions import ShownQuestion, questions_for
from tablehand.table.reports.nights import IDLE_SECONDS
from tablehand.web.portraits import Portrait
from tablehand.web.screens.page import Page
from tablehand.web.screens.table.entries import Entry, roller
from tablehand.web.screens.table.feed import Feed
from tablehand.web.screens.table.roster import rows_of

_RECENT_ENTRIES = 8
_LINES = 3


class Moment(Struct, frozen=True, kw_only=True):
    """What has just happened, from one character's side. Only their own dice are drawn."""

    cause: str = ""
    """Who did what, if that is not the roll itself."""
    portrait: Portrait | None = None
    roll: Fact | None = None
    after: str = ""


class Asked(Struct, frozen=True):
    question: ShownQuestion
    moment: Moment
    who: str
    prompt: str


def asked_of(page: Page, feed: Feed, playing: str | None) -> list[Asked]:
    """Those this viewer may answer, the pressing ones first. `playing` is a phone's character."""
    asked = []
    for question in questions_for(page.view):
        moment = _what_led_to(question, feed)
        prompt = question.prompt if moment.roll or moment.cause else question.wording
        who = "You" if question.actor == GM else question.actor
        if moment.roll:
            # The roll says whose it is, and one that has succeeded asks nothing aloud.
            prompt = prompt if question.urgent else ""
        named = not (moment.roll or question.actor == playing)
        asked.append(Asked(question, moment, who if named else "", prompt))
    return sorted(asked, key=lambda one: not one.question.urgent)


def _what_led_to(question: ShownQuestion, feed: Feed) -> Moment:
    entry = next((one for one in feed.entries if question.entry in one.acts), None)
    if entry is None or entry.headings:
        return Moment()
    facts = [fact for part in entry.parts if part.id == question.entry for fact in part.facts]
    if moment := _own_roll(entry, facts, question.actor):
        return moment
    if entry.lead and roller(entry.lead):
        # An action may have several rolls, and the one that opened the question says most.
        cause = next((fact for fact in reversed(facts) if fact.working), entry.lead)
        words = question.preamble or cause.text
        return Moment(cause=words, portrait=entry.portrait, after=_told(facts, cause))
    return Moment()


def _own_roll(entry: Entry, facts: list[Fact], name: str) -> Moment | None:
    places = [place for place, fact in enumerate(facts) if roller(fact) == name]
    if not places:
        return None
    roll = facts[places[-1]]
    lead = entry.lead
    cause = lead.text if lead and lead is not roll and roller(lead) else ""
    return Moment(cause=cause, roll=roll, after=_told(facts[places[-1] :], roll))


def _told(facts: list[Fact], but: Fact) -> str:
    """Gains and costs are left out, since they are drawn by themselves."""
    plain = (fact for fact in facts if not (fact is but or fact.tally or fact.working))
    return " ".join([fact.text for fact in plain][-_LINES:])


def _since_last_roll(feed: Feed, name: str) -> list[Entry]:
    """The latest entries, back to the one in which `name` last rolled."""
    entries = []
    for entry in feed.entries[:_RECENT_ENTRIES]:
        entries.append(entry)
        if not entry.headings and any(roller(fact) == name for fact in entry.facts):
            break
    return entries


def last_roll(feed: Feed, name: str) -> Moment | None:
    entries = _since_last_roll(feed, name)
    return _own_roll(entries[-1], entries[-1].facts, name) if entries else None


def gains(page: Page, feed: Feed, name: str) -> list[str]:
    """What they have gained since their last roll, each with its reason."""
    found = [
        f"+{page.game.amount(tally.resource, tally.amount)}: {fact.grounds}"
        for entry in reversed(_since_last_roll(feed, name))
        for fact in entry.facts
        if (tally := fact.tally) and tally.name == name and tally.amount > 0
    ]
    return found[-_LINES:]


def due(page: Page) -> list[ShownSection]:
    play = page.play
    prompts = [
        prompt
        for prompt in page.game.due(play)
        if page.viewer.runs(play.characters.get(prompt.name or ""))
    ]
    if page.viewer.is_gm and not play.table.round:
        rows = rows_of(page.view).values()
        if fallen := [row.name for row in rows if row.npc and row.status.fallen]:
            clear = Button("Clear them", line("remove", *fallen))
            prompts.insert(0, Prompt(f"{counted(len(fallen), 'fallen NPC')}.", (clear,)))
    if page.viewer.is_gm and play.table.withheld:
        held = listed([describe(play, gain) for gain in play.table.withheld])
        give = Button("Release", line("release"))
        prompts.append(Prompt(f"Held back to keep a secret: {held}.", (give,)))
    return [
        ShownSection(prompt.text, [describe_button(page.view, one) for one in prompt.buttons])
        for prompt in prompts
    ]


def may_be_a_new_night(page: Page) -> bool:
    last = page.present.last
    idle = time.time() - last.time > IDLE_SECONDS
    return idle and last.kind != "create" and page.ui.get("night") != str(last.seq)
