"""What Edges add to a turn, a blow, a death and the passing of time."""

from tablehand.core.model.steps import Step
from tablehand.games.savage.combat.sequels import IfHurt, Impact
from tablehand.games.savage.edges import conviction, drink, rage
from tablehand.games.savage.edges.surviving import CheatDeath, CountSeared
from tablehand.games.savage.model.character import Play
from tablehand.games.savage.model.derived.effects import has
from tablehand.games.savage.model.derived.indexes import index_of
from tablehand.games.savage.powers.sequels import PowerSequels


class EdgeSequels(PowerSequels):
    def turn_begins(self, play: Play, name: str) -> None:
        conviction.lapse(play, name)
        super().turn_begins(play, name)

    def turn_ends(self, play: Play, name: str) -> None:
        super().turn_ends(play, name)
        rage.count_round(play, name)

    def after(self, play: Play, impact: Impact) -> tuple[Step, ...]:
        steps = super().after(play, impact)
        target = play.characters[impact.target]
        if not target.has_clauses:
            return steps
        if impact.wounds and "weakness" in index_of(play.content, target).own:
            steps += (CountSeared(target.name, target.harm, sears=impact.sears),)
        if rage.can_rage(play, target):
            steps += (AngerIfHurt(target.name, target.wounds, target.shaken),)
        return steps

    def reprieve(self, play: Play, name: str) -> Step | None:
        return CheatDeath(name) if has(play, play.characters[name], "cheats_death") else None

    def clock_moved(self, play: Play, name: str) -> None:
        drink.wear_off(play, name)


class AngerIfHurt(IfHurt, frozen=True):
    def resolve(self, play: Play) -> None:
        asked = any(isinstance(one, rage.Temper) for _, one in play.questions(self.target))
        if self.is_hurt(play) and not asked:
            play.ask(rage.Temper(self.target))
