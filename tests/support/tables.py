"""A campaign on a real database, with short ways to play it."""

from copy import copy
from random import Random

from tablehand.core.chance.sources import Sampled
from tablehand.store import sqlite
from tablehand.table.campaigns import LiveCampaign
from tablehand.table.history.log import Log
from tablehand.table.library import find_or_create
from tablehand.table.viewing.viewers import THE_GM, Viewer

UNFLUSHED = (*sqlite._SETTINGS, "synchronous=OFF")
"""SQLite's settings for when no commit need wait for the disk."""


def empty(store):
    for campaign in store.campaigns():
        store.delete(campaign.id)
    store.database.run("DELETE FROM prep")
    store.database.run("DELETE FROM bestiary")


def player(*characters):
    return Viewer("player", f"seat of {characters}", frozenset(characters))


class Sitting:
    def __init__(self, store, record, seed=1):
        self.store = store
        self.record = record
        self.live = LiveCampaign(store, record, seed)

    @classmethod
    def new(cls, store, game, packs=(), seed=1):
        name = f"Campaign {len(store.campaigns()) + 1}"
        return cls(store, find_or_create(store, name, game, map(str, packs)), seed)

    @property
    def state(self):
        return self.live.present.state

    def reopened(self):
        return Sitting(self.store, self.record)

    def forked(self, seed):
        """As if reopened with other dice, but without reading the whole log again."""
        other = copy(self)
        other.live = copy(self.live)
        other.live.log = Log(self.store, self.record.id)
        other.live._chance = Sampled(Random(seed))
        return other

    def play(self, *lines):
        for line in lines:
            self.do(line)
        return self

    def do(self, line, viewer=THE_GM, **options):
        """Run a line that must be carried out."""
        reply = self.live.run(line, viewer, **options)
        assert reply.ok, f"{line}: {reply.error}"
        return reply

    def refused(self, line, viewer=THE_GM, **options):
        """Run a line that must be refused and change nothing. Gives the error."""
        before = self.live.present
        reply = self.live.run(line, viewer, **options)
        assert not reply.ok, f"{line} was carried out: {reply.text}"
        assert self.live.present == before
        return reply.error
