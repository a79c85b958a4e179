"""Campaigns and their logs in a database. Entries are bytes here; the table knows their shape."""

from tablehand.store.database import InDoubt
from tablehand.store.store import CampaignRecord, Store, default_database

__all__ = ["CampaignRecord", "InDoubt", "Store", "default_database"]
