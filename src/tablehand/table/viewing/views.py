"""A state as one viewer may see it. Every reply, page and message is built from this."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import json
from msgspec.structs import asdict

from tablehand.core.chance.sources import Chance
from tablehand.core.game import AnyGame
from tablehand.core.model.calls import Call, CallResult
from tablehand.core.model.effects import Effect, Item
from tablehand.core.model.facts import Audience, Fact
from tablehand.core.model.state import Counter, State
from tablehand.core.model.steps import Pending, Question
from tablehand.core.model.story import Article
from tablehand.core.names import GM
from tablehand.core.play import AnyPlay, Play
from tablehand.core.rules.answers import open_to
from tablehand.core.rules.counters import known_counters
from tablehand.table.viewing.viewers import Viewer

_OF_ANYONE = ("npc", "group")
_OF_HEROES = ("away", "auto", "gear", "money")
_OF_A_HANDOUT = ("title", "text", "picture")


class View:
    def __init__(self, game: AnyGame, state: State, viewer: Viewer) -> None:
        self.game = game
        self.state = state
        self.viewer = viewer
        self.clearance = viewer.clearance(state.settings)
        self.play: AnyPlay = Play(game, state, Chance())
        """For the game's own wording of the state. It must not be changed."""
        self.play.clearance = self.clearance

    def seen(self) -> list[Any]:
        return [one for name, one in self.state.characters.items() if self.play.sees(name)]

    def knows_numbers(self, name: str) -> bool:
        return self.play.knows_numbers(name)

    def order(self) -> list[str]:
        return [name for name in self.state.table.order if self.play.sees(name)]

    def turn(self) -> str | None:
        turn: str | None = self.state.table.turn
        return turn if turn and self.play.sees(turn) else None

    def showing(self) -> Article | None:
        """What the GM has put on the phones and the display. It is never hidden."""
        return next((one for one in self.state.story.values() if one.showing), None)

    def questions(self) -> list[tuple[Pending, Question]]:
        """The open questions. Players do not see an NPC's, which could give away its numbers."""
        return [
            (pending, question)
            for pending, question in open_to(self.play, None)
            if question.actor == GM or self.knows_numbers(question.actor)
        ]

    def facts(self, facts: Iterable[Fact]) -> list[Fact]:
        return [seen for fact in facts if (seen := fact.seen_by(self.clearance))]

    def characters(self) -> dict[str, dict[str, Any]]:
        return _plain({character.name: self.sheet(character) for character in self.seen()})

    def sheet(self, character: Any) -> dict[str, Any]:
        keys = list(_OF_ANYONE)
        shown = self.game.show(self.play, character)
        if self.knows_numbers(character.name):
            keys += _OF_HEROES
            shown |= {"effects": _entries(character.effects), "items": _entries(character.items)}
        else:
            shown = {key: value for key, value in shown.items() if key in self.game.visible}
            timed = character.effects.items()
            shown["effects"] = {title: {"rounds": effect.rounds} for title, effect in timed}
        if self.clearance is Audience.GM:
            keys += ["hidden", "gm_notes"]
        if self.viewer.runs(character):
            keys += ["notes", "reminders"]
        return {key: getattr(character, key) for key in keys} | shown

    def table(self) -> dict[str, Any]:
        state = self.state
        stash = state.table.stash
        shown = self.showing()
        return _plain(
            {
                "round": state.table.round,
                "order": self.order(),
                "turn": self.turn(),
                "night": state.table.night,
                "rules": state.rules,
                "packs": [pack.name for pack in state.packs],
                "settings": state.settings,
                "showing": shown and {key: getattr(shown, key) for key in _OF_A_HANDOUT},
                "stash": asdict(stash) | {"items": _entries(stash.items)},
                "counters": self.counters(),
                "calls": self.calls(),
            }
            | self.game.show_table(self.play)
        )

    def counters(self) -> dict[str, Counter]:
        return {title: self.state.table.counters[title] for title in known_counters(self.play)}

    def calls(self) -> list[dict[str, Any]]:
        """Calls for a roll, oldest first. Players see only the heroes' part in an open one."""
        calls = (call for call in self.state.table.calls if self.viewer.is_gm or not call.secret)
        return [
            {"trait": call.trait, "mod": call.mod, "secret": call.secret, "results": results}
            for call in calls
            if (results := self._results(call))
        ]

    def _results(self, call: Call) -> dict[str, CallResult | None]:
        return {
            name: result
            for name, result in call.results.items()
            if self.knows_numbers(name) and (self.viewer.is_gm or not (result and result.secret))
        }

    def pending(self) -> list[dict[str, Any]]:
        return [
            {
                "id": pending.id,
                "actor": question.actor,
                "kind": question.kind,
                "options": list(question.options(self.play)),
                "prompt": question.wording(self.play),
            }
            | question.keys(self.play)
            for pending, question in self.questions()
        ]


def _entries(held: Mapping[str, Effect | Item]) -> dict[str, dict[str, Any]]:
    return {name: entry.keys() for name, entry in held.items()}


def _plain(value: dict[str, Any]) -> dict[str, Any]:
    """As JSON would give it back: lists for tuples, dicts for structs."""
    plain: dict[str, Any] = json.decode(json.encode(value))
    return plain
