"""The bestiary's rows and their index, on both back ends."""

from tablehand.store.bestiary import BestiaryStore


def test_creatures_are_found_and_discarded_with_their_index(store):
    saved = BestiaryStore(store, "savage", "friday")
    saved.add("fens", [(name, name.encode()) for name in ("Wererat", "Dire Rat", "Rat", "Owl")])
    saved.add("fens", [("Rat", b"another")])
    assert saved.matching(["RAT"], 9) == ["Rat", "Dire Rat", "Wererat"]
    assert BestiaryStore(store, "pentra", "sunday").matching([], 9) == []
    saved.discard("dire rat")
    assert saved.books() == {"fens": 3}
    saved.discard_book("fens")
    assert store.database.run("SELECT * FROM bestiary_letters") == []
