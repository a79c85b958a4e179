"""Random commands for any game, made from nothing but its declarations."""

from functools import partial
from random import Random

from tablehand.core.chance.sources import Sampled
from tablehand.core.language.fields import fields_of
from tablehand.core.language.line import Line, line
from tablehand.core.language.values import Items, Name, Number
from tablehand.core.model.verbs import word_fields
from tablehand.core.refusal import Refusal
from tablehand.games import load_game
from tablehand.table.creation import create_sample
from tablehand.table.history.acts import ActBuilder
from tablehand.table.language.commands import table_options
from tablehand.table.language.completion import options_of, values_for
from tablehand.table.language.verbs import Help, Odds, Rewind, verbs_of
from tablehand.table.viewing.viewers import THE_GM
from tablehand.table.viewing.views import View
from tests.support.tables import Sitting

WORDS = ("Ash", "Birch", "Cedar", "d6", "d8x2", "2d6+1", "9", "14", "Str+d6", "none", "12/24/48")
CARELESS = 0.25
"""The share of lines that are sent as they first come, so that refusals are tested too."""
TRIES = 5


def sample_sitting(store, game_name, seed):
    return Sitting(store, create_sample(store, load_game(game_name)), seed)


class RandomPlayer:
    """It takes the verbs in turn, and tries most lines in private until one would be accepted.

    So every verb comes up, and most lines are carried out, however many verbs a game has.
    """

    def __init__(self, sitting, seed):
        self.sitting = sitting
        self.random = Random(seed)
        self.game = sitting.live.game
        self._verbs_to_come = []

    def switches(self):
        """A `rule` line with half of the switches drawn at random."""
        play = self._play()
        every = fields_of(self.game.rules)
        fields = self.random.sample(every, k=(len(every) + 1) // 2)
        return Line("rule", options={f.key: self._value(play, f, None) for f in fields})

    def line(self):
        play = self._play()
        draw = self._kind_of_line(play)
        if self.random.random() < CARELESS:
            return draw(play)
        for _ in range(TRIES):
            typed = draw(play)
            refusal = self._refusal_of(typed)
            if refusal is None:
                return typed
        return typed.having({"force": "yes"}) if refusal.code == "against_rules" else typed

    def answer(self, play):
        random = self.random
        _, question = random.choice(play.questions())
        option = random.choice(question.options(play))
        keys = question.takes(option)
        fields = [field for field in fields_of(self.game.choice) if field.key in keys]
        character = play.characters.get(question.actor)
        return Line("choose", (question.actor, option), self._options(play, fields, character))

    def variation(self, typed):
        """The same verb and words, with options drawn at random."""
        play = self._play()
        character = play.characters.get(typed.words[0]) if typed.words else None
        options = self._options_of(play, verbs_of(self.game)[typed.verb], character)
        return typed.without("dice", "cards").having(options)

    def _play(self):
        return View(self.game, self.sitting.state, THE_GM).play

    def _refusal_of(self, typed):
        if issubclass(verbs_of(self.game)[typed.verb], Rewind | Odds | Help):
            return None
        try:
            ActBuilder(self.game, self.sitting.state, 0).move(typed, THE_GM, Sampled(self.random))
        except Refusal as refusal:
            return refusal
        return None

    def _kind_of_line(self, play):
        """A function that draws lines of one kind."""
        chance = self.random.random()
        if play.questions() and chance < 0.55:
            return self.answer
        if chance > 0.9:
            return lambda play: line("next" if play.table.round else "start")
        if chance > 0.7 and play.characters:
            return self._button
        return partial(self._use_of, self._next_verb())

    def _next_verb(self):
        if not self._verbs_to_come:
            self._verbs_to_come = list(verbs_of(self.game).values())
            self.random.shuffle(self._verbs_to_come)
        return self._verbs_to_come.pop()

    def _button(self, play):
        one, other = self.random.choices(list(play.characters.values()), k=2)
        controls = self.game.controls(play, one, other)
        prompted = [button for prompt in self.game.due(play) for button in prompt.buttons]
        buttons = [*controls.attacks * 3, *controls.actions, *prompted]
        return self.random.choice(buttons).line if buttons else line("settle")

    def _use_of(self, verb, play):
        random = self.random
        if verb.verb == "odds":
            inner = self.line()
            return Line("odds", (inner.verb, *inner.words), inner.options)
        if verb.verb == "amend":
            entry = self.sitting.live.present.last.seq - random.randrange(4)
            return line("amend", mod=random.randint(-3, 3), entry=entry, confirm=True)
        if verb.verb == "remove" and len(play.characters) < 5:
            return line("add", f"Stray {random.randrange(99)}", npc=random.random() < 0.5)
        words, character = [], None
        for field in word_fields(verb):
            if not field.required and random.random() < 0.5:
                break
            words.append(self._value(play, field, character))
            character = character or play.characters.get(words[0])
        return Line(verb.verb, tuple(words), self._options_of(play, verb, character))

    def _options_of(self, play, verb, character):
        fields = options_of(play, verb, character) + table_options(verb)
        fields = [field for field in fields if field.key not in ("dice", "cards", "id")]
        return self._options(play, fields, character)

    def _options(self, play, fields, character):
        share = min(0.4, 1.5 / max(len(fields), 1))
        chosen = [field for field in fields if field.required or self.random.random() < share]
        return {field.key: self._value(play, field, character) for field in chosen}

    def _value(self, play, field, character):
        random, kind = self.random, field.kind
        if isinstance(kind, Number):
            low = max(kind.least, -2)
            # A crowd would slow all the rest of the walk.
            large = random.random() < 0.15 and field.key != "count"
            return str(random.randint(low, min(kind.most, low + (130 if large else 5))))
        values = values_for(play, field, character) or WORDS
        many = isinstance(kind, Items) or (isinstance(kind, Name) and kind.many)
        return ",".join(random.choices(values, k=random.choice((1, 1, 2, 3)) if many else 1))
