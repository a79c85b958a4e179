"""A character's part in each scene that is under way."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Button, Controls
from tablehand.core.model.facts import Audience
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.defined.pack import ATTRIBUTES
from tablehand.games.savage.model.derived.riding import mount_of, takes_turns
from tablehand.games.savage.model.derived.traits import called
from tablehand.games.savage.model.scenes import Chase, DramaticTask, MassBattle, SocialConflict
from tablehand.games.savage.rolls.acting import hindered_by
from tablehand.games.savage.scenes.chases.moves import LEAD_TO_FLEE, Move, lead_of
from tablehand.games.savage.scenes.chases.track import chasing, foes_of
from tablehand.games.savage.scenes.common.staging import undecided
from tablehand.games.savage.scenes.quick import QuickRoll, best_skill
from tablehand.games.savage.scenes.tasks import WORKED
from tablehand.games.savage.screens.aiming import BEST, PRESSING, USUAL, allies
from tablehand.games.savage.screens.traits import best_first, step_in

_ARGUMENTS = ("Persuasion", "Intimidation", "Taunt")
_ARMS = ("Fighting", "Shooting", "Spellcasting", "Faith", "Athletics")
_QUICK_SKILLS = 4


def in_scenes(play: Play, character: Character, usual: Controls) -> Controls:
    """`usual`, led by the scenes' moves. In a scene with no blows, nothing else leads unbidden."""
    moves = tuple(_moves(play, character))
    chase = play.table.chase
    got_away = chase and character.name in chase.fled and character.name not in play.table.roster
    if not got_away and (not moves or play.table.fighting or chasing(play, character.name)):
        return replace(usual, scene=moves)
    return replace(
        usual, scene=moves, attacks=_set_aside(usual.attacks), actions=_set_aside(usual.actions)
    )


def _set_aside(buttons: tuple[Button, ...]) -> tuple[Button, ...]:
    return tuple(one if one.likely == PRESSING else replace(one, likely=0) for one in buttons)


def _moves(play: Play, character: Character) -> Iterator[Button]:
    yield from _braving(play, character)
    if chase := chasing(play, character.name):
        yield from _running(play, chase, character)
    elif (chase := undecided(play, Chase)) and play.clearance is Audience.GM:
        yield from _catching_up(play, chase, character)
    if hindered_by(character) or character.vehicle:
        return
    if task := undecided(play, DramaticTask):
        yield from _working(play, task, character)
    if social := undecided(play, SocialConflict):
        yield from _arguing(play, social, character)
    if battle := undecided(play, MassBattle):
        yield from _campaigning(play, battle, character)


def _ablest_ally(play: Play, character: Character, skill: str) -> str | None:
    able = (name for name in allies(play, character) if not play.characters[name].incapacitated)
    return max(able, key=lambda name: step_in(play, play.characters[name], skill), default=None)


def _braving(play: Play, character: Character) -> Iterator[Button]:
    name = character.name
    for pending, question in play.questions(name):
        if isinstance(question, QuickRoll):
            skills = (trait for trait in character.traits if trait not in ATTRIBUTES)
            for skill in best_first(play, character, skills)[:_QUICK_SKILLS]:
                answer = line("choose", name, "roll", trait=skill, id=pending.id)
                yield Button(f"Use {skill}", answer, likely=PRESSING)


def _working(play: Play, task: DramaticTask, character: Character) -> Iterator[Button]:
    name = character.name
    table = play.table
    if name not in table.order or (table.rounds_for != task.key and character.side != "players"):
        return
    own = best_skill(play, character)
    skill = task.skill or own
    work = line("roll", name, skill, task=True)
    if WORKED in character.counted:
        detail = "Already worked this round: a second action is −2 on both"
        yield Button(f"Work on it again with {skill}", work, detail, likely=PRESSING)
    else:
        yield Button(f"Work on it with {skill}", work, task.title, likely=PRESSING)
    if ally := _ablest_ally(play, character, skill):
        helping = line("support", name, ally, own, task=True)
        yield Button(f"Support {ally}", helping, own, likely=USUAL)


def _arguing(play: Play, social: SocialConflict, character: Character) -> Iterator[Button]:
    name = character.name
    if name == social.vs or character.side != "players":
        return
    usual = called(play, _ARGUMENTS[0])
    trained = (skill for skill in _ARGUMENTS[1:] if called(play, skill) in character.traits)
    skills = best_first(play, character, (usual, *trained))
    for skill in skills:
        argument = line("roll", name, skill, social=True)
        yield Button(f"Argue with {skill}", argument, social.title, likely=BEST)
    if ally := _ablest_ally(play, character, usual):
        helping = line("support", name, ally, skills[0])
        yield Button(f"Support {ally}", helping, skills[0], likely=USUAL)


def _campaigning(play: Play, battle: MassBattle, character: Character) -> Iterator[Button]:
    name = character.name
    if name == battle.ours:
        yield Button("Lead the clash", line("clash"), called(play, "Battle"), likely=BEST)
    if name in battle.armies or not character.wild:
        return
    for commander in filter(play.sees, battle.armies):
        if play.characters[commander].side == character.side:
            skill = best_first(play, character, _ARMS)[0]
            fighting = line("support", name, commander, skill, battle=True)
            yield Button(f"Fight for {commander}", fighting, skill, likely=BEST)
            return


def _catching_up(play: Play, chase: Chase, character: Character) -> Iterator[Button]:
    """A latecomer starts beside the rearmost of their side."""
    if character.incapacitated or not takes_turns(play, character):
        return
    own = (at for name, at in chase.at.items() if play.characters[name].side == character.side)
    place = min(own, default=chase.first)
    joining = line("chase", character.name, at=place)
    likely = 0 if character.name in chase.fled else PRESSING
    yield Button("Join the chase", joining, f"on card {place}", likely=likely, kind=Chase.name)


def _running(play: Play, chase: Chase, character: Character) -> Iterator[Button]:
    name = character.name
    kind = Chase.name
    if play.clearance is Audience.GM:
        yield Button("Put forward a card", line("bump", name, by=1), kind=kind)
        yield Button("Bump back a card", line("bump", name, by=-1), kind=kind)
    if character.incapacitated:
        return
    if Move.applies(play, character):
        yield from _steering(play, chase, character)
    if not hindered_by(character):
        yield Button("Evade as an action", line("evade", name, action=True), "−4", kind=kind)
    yield Button("Evade", line("evade", name), "attacks by and on them −2", likely=USUAL, kind=kind)


def _steering(play: Play, chase: Chase, character: Character) -> Iterator[Button]:
    name = character.name
    kind = Chase.name
    yield Button("Move", line("move", name), "1 card, 2 on a raise", likely=PRESSING)
    yield Button("Drop back a card", line("move", name, back=1), kind=kind)
    yield Button("Drop back two cards", line("move", name, back=2), kind=kind)
    if hindered_by(character):
        return
    yield Button("Move as an action", line("move", name, action=True), likely=BEST, kind=kind)
    clear = lead_of(play, chase, name) >= LEAD_TO_FLEE
    yield Button("Flee", line("flee", name), likely=PRESSING if clear else 0, kind=kind)
    alongside = [one for one in foes_of(play, chase, name) if chase.at[one.name] == chase.at[name]]
    for party, rival in {one.group or one.name: one.name for one in reversed(alongside)}.items():
        yield Button(f"Force {party} back", line("force", name, rival), likely=USUAL, kind=kind)
        likely = USUAL if mount_of(play, name) else 0
        yield Button(f"Ram {party}", line("ram", name, rival), likely=likely, kind=kind)
