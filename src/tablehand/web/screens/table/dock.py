"""The dock: open questions with what led to them, one's own last roll, and what has fallen due."""

import time
from itertools import takewhile

from msgspec import Struct

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Button, Prompt
from tablehand.core.model.facts import Fact
from tablehand.core.names import GM, counted, listed
from tablehand.core.rules.withholding import describe
from tablehand.table.buttons.moves import ShownButton, describe_button
from tablehand.table.buttons.questions import ShownQuestion, questions_for
from tablehand.table.reports.nights import IDLE_SECONDS
from tablehand.web.portraits import Portrait
from tablehand.web.screens.page import Page
from tablehand.web.screens.prepared import cut_short
from tablehand.web.screens.table.entries import Entry, roller
from tablehand.web.screens.table.feed import Feed
from tablehand.web.screens.table.roster import rows_of

_RECENT_ENTRIES = 8
_LINES = 3
_PUT_OFF_SECONDS = 3600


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


class Due(Struct, frozen=True):
    text: str
    buttons: list[ShownButton]
    put_off: str
    """What the page keeps as `later` to put it off. Empty if it cannot wait."""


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
    # An act that settled earlier questions is told in their entries too.
    shares = [
        (one, [fact for part in one.parts if part.id == question.entry for fact in part.facts])
        for one in feed.entries
        if question.entry in one.acts
    ]
    if not shares:
        return Moment()
    theirs = (one for one in shares if any(question.actor in fact.about for fact in one[1]))
    entry, facts = next(theirs, shares[0])
    if entry.headings:
        return Moment()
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
    told = [*_of_the_reroll(facts[: places[-1]], roll), *_came_of(roll, facts[places[-1] + 1 :])]
    return Moment(cause=cause, roll=roll, after=_told(told, roll))


def _of_the_reroll(before: list[Fact], roll: Fact) -> list[Fact]:
    """What was said as it was rerolled. If it was no better, nothing else has changed."""
    if not (roll.working and roll.working.keys.get("rerolls")):
        return []
    return list(takewhile(lambda fact: not (fact.working or fact.tally), reversed(before)))[:1]


def _came_of(roll: Fact, later: list[Fact]) -> list[Fact]:
    """Once someone else has rolled, only what is said of those whom `roll` concerns."""
    at_once = list(takewhile(lambda fact: not fact.working, later))
    rest = later[len(at_once) :]
    return at_once + [fact for fact in rest if not fact.about or set(fact.about) & set(roll.about)]


def _done_to(entry: Entry, name: str) -> Moment | None:
    """Another's roll at them, if anything came of it."""
    about = [fact for fact in entry.facts if name in fact.about]
    rolls = [fact for fact in about if fact.working]
    if entry.headings or not rolls:
        return None
    cause = entry.lead if entry.lead and entry.lead in rolls else rolls[-1]
    after = _told(about[about.index(rolls[0]) :], cause)
    return Moment(cause=cause.text, portrait=entry.portrait, after=after) if after else None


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


def latest_moment(feed: Feed, name: str) -> Moment | None:
    """Their last roll, or what has been done to them since."""
    entries = _since_last_roll(feed, name)
    if not entries:
        return None
    last = entries[-1]
    done = (_done_to(entry, name) for entry in entries[:-1])
    return next(filter(None, done), _own_roll(last, last.facts, name) or _done_to(last, name))


def gains(page: Page, feed: Feed, name: str) -> list[str]:
    """What they have gained since the moment that is shown, each with its reason."""
    entries = _since_last_roll(feed, name)
    shown = next((at for at, one in enumerate(entries) if _done_to(one, name)), len(entries))
    found = [
        f"+{page.game.amount(tally.resource, tally.amount)}: {fact.grounds}"
        for entry in reversed(entries[: shown + 1])
        for fact in entry.facts
        if (tally := fact.tally) and tally.name == name and tally.amount > 0
    ]
    return found[-_LINES:]


def due(page: Page) -> list[Due]:
    play = page.play
    prompts = [
        prompt
        for prompt in page.game.due(play)
        if page.viewer.runs(play.characters.get(prompt.name or ""))
    ]
    if page.viewer.is_gm and not play.table.round:
        rows = rows_of(page.view).values()
        if fallen := [row.name for row in rows if row.npc and row.fallen]:
            clear = Button("Clear them", line("remove", *fallen))
            prompts.insert(0, Prompt(f"{counted(len(fallen), 'fallen NPC')}.", (clear,)))
    if page.viewer.is_gm and _is_won(page):
        prompts.insert(0, Prompt("No foe is left standing.", (Button("End it", line("end")),)))
    if page.viewer.is_gm and play.table.withheld:
        held = listed([describe(play, gain) for gain in play.table.withheld])
        give = Button("Release", line("release"))
        prompts.append(Prompt(f"Held back to keep a secret: {held}.", (give,)))
    now = int(page.present.last.time)
    later = page.ui.get("later", "")
    waiting = later.isdecimal() and now < float(later)
    return [
        Due(
            prompt.text,
            [describe_button(page.view, one) for one in prompt.buttons],
            put_off=str(now + _PUT_OFF_SECONDS) if prompt.can_wait else "",
        )
        for prompt in prompts
        if not (prompt.can_wait and waiting)
    ]


def _is_won(page: Page) -> bool:
    """Every NPC in the fight has fallen, and ending it would sweep nothing else away."""
    play = page.play
    if not play.table.fighting or play.pending:
        return False
    npcs = [one for one in play.characters.values() if one.npc and play.table.in_fight(one.name)]
    return bool(npcs) and all(map(page.game.has_fallen, npcs)) and not cut_short(page)


def may_be_a_new_night(page: Page) -> bool:
    last = page.present.last
    idle = time.time() - last.time > IDLE_SECONDS
    return idle and last.kind != "create" and page.ui.get("night") != str(last.seq)
