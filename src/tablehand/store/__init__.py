"""Campaigns and their logs in a database. Entries are bytes here; the table knows their shape."""

from tablehand.store.database import InDoubt, Missing
from tablehand.store.store import CampaignRecord, Store

__all__ = ["CampaignRecord", "InDoubt", "Missing", "Store"]
