"""Every number in the base game's content changes something in play.

Each key of each clause is made an Edge of its own. The scenes that could show that key are played
with it and without it, on the same dice, and one of them must come out differently.
"""

from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from tablehand.core.chance.sources import Sampled
from tablehand.core.model.effects import Effect
from tablehand.core.refusal import Refusal
from tablehand.games import load_game
from tablehand.games.savage.model.defined.content import Content
from tablehand.games.savage.model.defined.pack import Edge, Pack
from tablehand.games.savage.model.defined.vocabulary import KEYS, Clause, amounts
from tablehand.table.history.acts import ActBuilder
from tablehand.table.language.lines import read_line
from tablehand.table.packs.verbs import uploaded_line
from tablehand.table.viewing.viewers import THE_GM
from tests.games.savage.scenes_for_keys import CAST, FIGHT, SCENES

GAME = load_game("savage")
CONTENT = Content(())
SUBJECTS = {"trait": "Agility", "weapon": "sword", "type": "cold", "fact": "Strength"}
HOLDERS = {
    "bearer": "Me",
    "attackers": "Foe",
    "others": "Foe",
    "allies": "Chief",
    "troops": "Chief",
}


@cache
def numbered_entries():
    tables = ("edges", "hindrances", "abilities", "ancestries", "conditions", "options")
    clauses = {
        f"{table}.{name}": (*edge.clauses(), *edge.major)
        for table in tables
        for name, edge in getattr(CONTENT, table).items()
    }
    for name, power in CONTENT.powers.items():
        clauses[f"powers.{name}"] = tuple(
            clause
            for part in (power, *power.mods.values())
            for clause in part.effects + part.raised
        )
    for name, modifier in CONTENT.modifiers.items():
        clauses[f"modifiers.{name}"] = modifier.effects + modifier.raised
    return {name: own for name, own in clauses.items() if own}


def alone(clause, key):
    return replace(clause, **{other: 0 for other in amounts(clause) if other != key})


PROBES = list(
    dict.fromkeys(
        alone(clause, key)
        for clauses in numbered_entries().values()
        for clause in clauses
        for key in amounts(clause)
    )
)
EDGES = {f"Probe{n}": Edge(effects=(probe,)) for n, probe in enumerate(PROBES)}
EDGES |= {
    "Inert": Edge(),
    "Idle": Edge(effects=(Clause(roll=2, on=("Notice",), during=("soak",)),)),
}


def played(state, lines):
    """The numbers that each line leaves, and the state after the last."""
    builder = ActBuilder(GAME, state, 2)
    dice = Sampled(Random(1))
    seen = []
    for typed in lines:
        play = builder.play
        first = len(play.facts)
        try:
            with builder.all_or_nothing():
                builder.move(read_line(typed), THE_GM, dice)
        except Refusal as refusal:
            seen.append(refusal.code)
            continue
        seen.append([fact.working.keys for fact in play.facts[first:] if fact.working])
        seen.append([fact.text for fact in play.facts[first:] if fact.rule and not fact.working])
        seen.append([(one.actor, one.options(play)) for _, one in play.questions()])
    play = builder.play
    seen.append(play.reply)
    seen += [GAME.show(play, one) | {"edges": None} for one in play.characters.values()]
    return seen, play.state()


@cache
def table():
    pack = Pack(format=1, game="savage", name="Probes", edges=EDGES)
    seen, state = played(replace(GAME.empty(), packs=(pack,)), CAST)
    assert not [step for step in seen if isinstance(step, str)]
    # The cause of a source is that of the effect of its name.
    caused = (
        name for name, edge in EDGES.items() for one in edge.effects if "other_is_cause" in one.when
    )
    me = replace(state.characters["Me"], effects=dict.fromkeys(caused, Effect(by="Foe")))
    return replace(state, characters=state.characters | {"Me": me})


@cache
def outcome(lines):
    return played(table(), lines)[0]


def script(scene, clause, name):
    subject = "melee" if clause.subject == "fact" and clause.roll else SUBJECTS.get(clause.subject)
    edge = f"{name} ({subject})" if subject else name
    trait = (*clause.on, "Occult" if clause.linked else "Agility")[0]
    words = {
        "edge": edge,
        "trait": f'"{trait}"',
        "versus": (*clause.versus, "Taunt")[0],
        "type": (*clause.types, "cold")[0],
        "power": f'"{(*clause.powers, "Bolt")[0]}"',
        "using": f"using={name}" if clause.toggle == "off" else "",
    }
    giving = [f'set {HOLDERS[clause.to]} edges="{edge}"']
    if HOLDERS[clause.to] == "Chief":
        giving += ["set Me wild=no", *([] if "start" in scene else [FIGHT])]
    return tuple(giving + [line.strip().format(**words) for line in scene.split(";")])


def shows_in_play(name):
    [clause] = EDGES[name].effects
    [key] = amounts(clause)
    return any(
        outcome(script(scene, clause, name)) != outcome(script(scene, clause, "Inert"))
        for keys, scenes in SCENES.items()
        if key in keys.split()
        for scene in scenes
    )


@pytest.mark.parametrize("entry", numbered_entries())
def test_every_number_of_an_entry_changes_something_in_play(entry):
    idle = [
        key
        for clause in numbered_entries()[entry]
        for key in amounts(clause)
        if not shows_in_play(f"Probe{PROBES.index(alone(clause, key))}")
    ]
    assert not idle, f"{entry} changes nothing by {idle}"


def test_a_clause_that_can_never_apply_is_caught():
    assert not shows_in_play("Idle")


def test_the_scenes_are_for_keys_that_exist():
    assert {key for keys in SCENES for key in keys.split()} <= set(KEYS)


def test_every_entry_is_found_by_its_name_and_says_what_it_does():
    for table in CONTENT.edges, CONTENT.hindrances, CONTENT.abilities:
        for name, edge in table.items():
            assert CONTENT.edge(name.upper()) is edge, name
            assert edge.note, name


@pytest.mark.parametrize(
    "file", sorted((GAME.folder / "content").rglob("*.toml")), ids=lambda f: f.name
)
def test_the_content_is_what_a_gm_could_have_written_in_a_pack(sit, file):
    head = 'format = 1\ngame = "savage"\nname = "Copy"\n'
    assert sit("savage").do([uploaded_line(file.name, head.encode() + file.read_bytes())]).ok
