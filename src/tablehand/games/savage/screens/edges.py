"""The moves, prompts and roll cards that an Edge or a setting rule adds."""

from collections.abc import Iterator

from tablehand.core.language.line import line
from tablehand.core.layouts.controls import Button, Card, Control, Prompt, values
from tablehand.core.model.verbs import Verb
from tablehand.games.savage.edges.bonds import Bond, ShareBennies
from tablehand.games.savage.edges.conviction import CONVICTION
from tablehand.games.savage.edges.drink import Drink
from tablehand.games.savage.edges.knacks import Envenom, Foil, Study, hits_on
from tablehand.games.savage.edges.leading import DrawSpares, Inspire
from tablehand.games.savage.edges.rage import Calm, Rage
from tablehand.games.savage.edges.surviving import Regenerate, Regrow
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.derived.effects import Occasion, applying, has
from tablehand.games.savage.model.derived.traits import called, skills_of
from tablehand.games.savage.rolls.acting import hindered_by
from tablehand.games.savage.screens.aiming import allies, foes
from tablehand.games.savage.spending import has_benny

_BENNIES = "Bennies"
_INSPIRED = ("Fighting", "Shooting", "Athletics", "Notice", "Stealth")
_STRONG_POISONS = ("knockout", "paralysing", "lethal")


def moves(play: Play, character: Character, target: Character | None) -> Iterator[Button]:
    name = character.name
    if play.rules.conviction and character.conviction and CONVICTION not in character.effects:
        yield Button("Spend Conviction", line("spend", name, "conviction"), "+d6 for a round")
    if character.has_clauses and not character.incapacitated:
        yield from _free(play, character)
        if not hindered_by(character):
            yield from _actions(play, character, target)


def _free(play: Play, character: Character) -> Iterator[Button]:
    name = character.name
    for verb in Rage, Calm:
        if verb.offered(play, character):
            yield Button(verb.title, line(verb.verb, name))
    for ally in allies(play, character):
        one = play.characters[ally]
        if one.wild and ShareBennies.offered(play, character):
            yield Button(f"Give {ally} a Benny", line("share", name, ally), kind=_BENNIES)
        if one.master == name:
            ending = line("bond", name, ally, remove=True)
            yield Button(f"Stop spending for {ally}", ending, kind=_BENNIES)
        elif not (one.hero or one.master) and Bond.offered(play, character):
            yield Button(f"Spend Bennies for {ally}", line("bond", name, ally), kind=_BENNIES)


def _actions(play: Play, character: Character, target: Character | None) -> Iterator[Button]:
    name = character.name
    if Inspire.offered(play, character):
        yield Button(Inspire.title, line("inspire", name, called(play, "Fighting")), ask=True)
    if Study.offered(play, character) and (lacking := _lacking(play, character)):
        yield Button(Study.title, line("study", name, lacking[0]), ask=True)
    if Drink.offered(play, character):
        yield Button(Drink.title, line("drink", name))
    if target is None:
        return
    fighting = called(play, "Fighting")
    if has(play, character, "feints", Occasion(kind="test", trait=fighting)):
        feint = line("test", name, target.name, fighting, resist="Smarts")
        yield Button("Feint", feint, ask=True)
    if Envenom.offered(play, character):
        touch = line("poison", name, target.name)
        yield Button("Mild poison", touch, "after a touch", kind="Poison")
        for kind in _STRONG_POISONS if has(play, character, "strong_poison") else ():
            strong = touch.having({"type": kind})
            yield Button(f"{kind.capitalize()} poison", strong, "a Fatigue", kind="Poison")


def _lacking(play: Play, character: Character) -> list[str]:
    return [skill for skill in skills_of(play).attributes if skill not in character.traits]


def due(play: Play, character: Character) -> Iterator[Prompt]:
    name = character.name
    if character.conviction_lapsed and play.rules.conviction and has_benny(play, character):
        extend = Button("Extend it", line("spend", name, "extend"), "a Benny")
        yield Prompt(f"{name}'s Conviction has run out.", (extend,), name)
    if not character.has_clauses:
        return
    if DrawSpares.offered(play, character):
        draw = Button("Draw", line("tactics", name))
        yield Prompt(f"{name} can draw spare cards for the troops.", (draw,), name)
    for verb, text in (Regenerate, "can regenerate"), (Regrow, "can try to heal an injury"):
        if verb.offered(play, character):
            yield Prompt(f"{name} {text}.", (Button("Roll Vigor", line(verb.verb, name)),), name)
    for _, roll in hits_on(play, name) if Foil.offered(play, character) else ():
        source = applying(play, character, "foils_hits")[0].reason
        foil = Button(f"Use {source}", line("foil", name, roll.actor))
        yield Prompt(f"{name} can make {roll.actor} redo that hit.", (foil,), name)


def card(play: Play, verb: Verb[Play]) -> Card | None:
    match verb:
        case Inspire():
            traits = (*(called(play, skill) for skill in _INSPIRED), "Spirit", "Vigor")
            return Card(icon="handshake", controls=(Control("trait", values(traits), "To help"),))
        case Study():
            lacking = _lacking(play, play.characters[verb.actor])
            return Card(icon="eye", controls=(Control("skill", values(lacking), "Skill"),))
    return None


def further_foes(play: Play, character: Character, skill: str, first: str) -> Iterator[Control]:
    if has(play, character, "tests_many", Occasion(kind="test", trait=skill)):
        others = (foe for foe in foes(play, character) if foe != first)
        yield Control("also", values(others), "And at", many=True)


def further_allies(play: Play, character: Character, trait: str, first: str) -> Iterator[Control]:
    if has(play, character, "support_dice", Occasion(kind="support", trait=trait)):
        others = (ally for ally in allies(play, character) if ally != first)
        yield Control("also", values(others), "And for", many=True)
