"""A swarm that splits."""

from tablehand.core.language.values import Who
from tablehand.core.model.verbs import Verb
from tablehand.core.names import unused_name
from tablehand.core.refusal import Refusal
from tablehand.core.rules.sheets import Add, names_in_use
from tablehand.games.savage.model.character import Character, Play
from tablehand.games.savage.model.derived.effects import has


class Split(Verb[Play], frozen=True):
    """A swarm that has taken a Wound becomes two whole ones, each a Size smaller."""

    verb = "split"
    title = "Split a swarm"
    words = ("swarm",)
    deals = True

    swarm: Who

    @classmethod
    def offered(cls, play: Play, character: Character | None) -> bool:
        if character is None or not (character.wounds or character.struck_down):
            return False
        return has(play, character, "splits")

    def resolve(self, play: Play) -> None:
        swarm = play.characters[self.swarm]
        if not (swarm.wounds or swarm.struck_down):
            raise Refusal("bad_value", f"{self.swarm} has taken no Wound. It splits when it does.")
        if not has(play, swarm, "splits"):
            play.forbid(f"{self.swarm} is not a swarm.")
        whole = {"wounds": "0", "incapacitated": "no", "size": str(swarm.size - 1)}
        play.store(play.game.edit(play, swarm, whole))
        play.tell(f"{self.swarm} splits in two.", self.swarm)
        other = unused_name(self.swarm, names_in_use(play))
        Add(other, like=self.swarm).resolve(play)
        if self.swarm in play.table.roster:
            play.then(play.game.start((other,)))
