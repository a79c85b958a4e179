import pytest

from tablehand.core.refusal import Refusal
from tablehand.store import Store
from tests.support.tables import Sitting

GAME = "five-by-five"


def refusal_of(work, *arguments, **options):
    with pytest.raises(Refusal) as refused:
        work(*arguments, **options)
    return refused.value


def cast(sitting):
    """Who is at the table, as the database has it."""
    return list(sitting.reopened().state.characters)


def played(location, *lines):
    """Leave a closed database with one campaign, "Campaign 1"."""
    with Store(str(location)) as store:
        Sitting.new(store, GAME).play(*lines)
