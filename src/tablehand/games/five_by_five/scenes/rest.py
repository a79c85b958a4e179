"""Rest (our reconstruction)."""

from tablehand.core.language.values import Whom
from tablehand.core.model.verbs import Verb
from tablehand.games.five_by_five.model.character import Play, heroes


class Rest(Verb[Play], frozen=True):
    """Heal a wound, refill Magic Points and end Shaken. With no names, every hero rests."""

    verb = "rest"
    title = "Rest"
    words = ("*names",)

    names: Whom = ()

    def resolve(self, play: Play) -> None:
        if play.table.round:
            play.forbid("No one can rest during a fight. End it first.")
        for character in heroes(play, self.names):
            name = character.name
            wounds = max(0, character.wounds - play.rules.rest_wounds)
            play.change(name, wounds=wounds, mp=character.max_mp, shaken=False, treated=False)
            play.tell(f"{name} rests{' and heals' if wounds < character.wounds else ''}.", name)
