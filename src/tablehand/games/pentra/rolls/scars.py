"""What a dropped Death Die costs: a scar, or a life."""

from tablehand.core.model.steps import Question
from tablehand.games.pentra.model.character import DEAD
from tablehand.games.pentra.model.content import Play, traits_in
from tablehand.games.pentra.model.traits import RANKS
from tablehand.games.pentra.rolls.acting import Choice


def kill(play: Play, name: str, rule: str = "") -> None:
    play.change(name, **DEAD)
    play.tell(f"{name} is dead.", name, tone="bad", rule=rule)


def take_scar(play: Play, name: str) -> None:
    scar = Scar(name)
    options = scar.options(play)
    if not options:
        kill(play, name, "A scar, and no attribute left to lower")
    elif len(options) == 1:
        scar.answer(play, options[0], Choice())
    else:
        play.ask(scar)


class Scar(Question[Play], frozen=True):
    kind = "scar"
    rolling = ()

    def options(self, play: Play) -> tuple[str, ...]:
        character = play.characters[self.actor]
        return () if character.dead else tuple(filter(character.rank, traits_in(play).attributes))

    def answer(self, play: Play, option: str, choice: Choice) -> None:
        character = play.characters[self.actor]
        rank = character.rank(option) - 1
        play.change(
            self.actor, ranks=character.ranks_with({option: rank}), scars=character.scars + 1
        )
        text = f"{self.actor} is scarred: {option} falls to {RANKS[rank]}."
        play.tell_numbers(text, self.actor, tone="bad", rule="The Death Die dropped", story="event")

    def prompt(self, play: Play) -> str:
        return "You live, with a scar. Which attribute loses a rank?"

    def label(self, play: Play, option: str) -> str:
        return f"{option} to {RANKS[play.characters[self.actor].rank(option) - 1]}"
