"""The verbs that an Edge or an ability allows."""

from tablehand.games.savage.edges.bonds import Bond, ShareBennies
from tablehand.games.savage.edges.drink import Drink
from tablehand.games.savage.edges.knacks import Envenom, Foil, Study
from tablehand.games.savage.edges.leading import DrawSpares, Inspire
from tablehand.games.savage.edges.rage import Calm, Rage
from tablehand.games.savage.edges.surviving import Regenerate, Regrow
from tablehand.games.savage.rolls.acting import Deed

EDGE_VERBS: tuple[type[Deed], ...] = (
    *(Inspire, DrawSpares, ShareBennies, Bond, Rage, Calm, Drink, Study, Foil, Envenom),
    *(Regenerate, Regrow),
)
