"""Savage Worlds' sample with every scene under way, and random play that keeps to the scenes."""

from functools import partial

from tablehand.core.language.line import Line, line
from tablehand.core.model.verbs import word_fields
from tablehand.games.savage.scenes.hooks.verbs import SCENE_VERBS
from tests.support.random_play import RandomPlayer

VERBS = {verb.verb: verb for verb in SCENE_VERBS}


def openings(state):
    """The lines that start each scene, by its verb. The hidden take no part."""
    seen = [one for one in state.characters.values() if not (one.hidden or one.vehicle)]
    hero = next(one.name for one in seen if one.hero)
    foe = next(one.name for one in seen if one.npc and one.wild)
    return {
        "chase": line("chase"),
        "task": line("task", "Sluice", tokens=9, rounds=3),
        "social": line("social", "Toll", vs=foe),
        "battle": line("battle", hero, foe, tokens="9,8"),
    }


def setting_out(state):
    heroes = [name for name, one in state.characters.items() if one.hero]
    return [
        line("add", "Cart", vehicle=True, toughness=7, armor=1, speed=70),
        line("add", "Pony", npc=True, side="players"),
        *(line("ride", name, "Cart") for name in heroes[:2]),
        line("ride", heroes[2], "Pony"),
        *openings(state).values(),
    ]


class ScenePlayer(RandomPlayer):
    def _kind_of_line(self, play):
        random = self.random
        chance = random.random()
        if chance < (0.1 if play.questions() else 0.2) or not play.characters:
            return super()._kind_of_line(play)
        if play.questions() and chance < 0.75:
            return self.answer
        scenes = {key: getattr(play.table, key) for key in ("chase", "task", "social", "battle")}
        over = [key for key, scene in scenes.items() if scene is None or scene.result]
        standing = [one for one in play.characters.values() if one.wild and not one.hidden]
        if over and chance > 0.93 and {one.npc for one in standing} == {True, False}:
            return lambda play: openings(self.sitting.state)[random.choice(over)]
        if random.random() < 0.4:
            return self._joining_in
        verbs = [*VERBS.values(), *map(VERBS.get, ("move", "flee", "force", "ram"))]
        return partial(self._in_scene, random.choice(verbs))

    def _two_names(self, play):
        weights = [6 if one.hero else 1 for one in play.characters.values()]
        return self.random.choices(list(play.characters), weights, k=2)

    def _joining_in(self, play):
        one, other = self._two_names(play)
        commander = play.table.battle.ours if play.table.battle else other
        joined = (
            line("roll", one, "Athletics", task=True),
            line("roll", one, "Spirit", social=True),
            line("support", one, other, "Athletics", task=True),
            line("support", one, commander, "Fighting", battle=True),
            line("damage", one, "2d6"),
            line("attack", one, other),
            line("heal", one, "Cart"),
            line("bump", one, by=9),
            line("next"),
        )
        return self.random.choice(joined)

    def _in_scene(self, verb, play):
        one, _ = self._two_names(play)
        words = [self._value(play, field, None) for field in word_fields(verb)]
        words[:1] = [one] if verb.words[:1] in (("actor",), ("*names",)) else words[:1]
        return Line(verb.verb, tuple(words), self._options_of(play, verb, None))
