"""The tokens in GM links: the main one, which opens everything, and campaigns' own."""

import hmac
import secrets

from tablehand.store.store import Store


def same_token(given: str, kept: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), kept.encode())


class GmLinks:
    """Nothing is cached, so a link that one process has replaced opens nothing in another."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._run = store.database.run

    def own_tokens(self) -> dict[str, str]:
        """By the id of each campaign that has a link of its own."""
        return dict(self._run("SELECT campaign, token FROM gm_links"))

    def tokens_at(self, campaign: str) -> list[str]:
        """Those that make their bearer this campaign's GM."""
        rows = self._run(
            "SELECT value FROM tablehand WHERE name = 'gm_token' "
            "UNION ALL SELECT token FROM gm_links WHERE campaign = ?",
            campaign,
        )
        return [token for (token,) in rows]

    def campaign_of(self, token: str) -> str | None:
        """The campaign whose own link this is."""
        owners = (one for one, own in self.own_tokens().items() if same_token(token, own))
        return next(owners, None)

    def signing_key(self) -> str:
        """The database's first main token. It never changes, so displays outlast a new link."""
        token = self._store.gm_token()
        rows = self._run("SELECT value FROM tablehand WHERE name = 'signing_key'")
        return str(rows[0][0]) if rows else token

    def replace_main(self) -> str:
        """Campaigns' own links are replaced too, since the old main link could read them."""
        token = secrets.token_urlsafe(24)
        key = self.signing_key()
        with self._store.database.transaction():
            self._run("INSERT INTO tablehand VALUES ('signing_key', ?) ON CONFLICT DO NOTHING", key)
            self._run("UPDATE tablehand SET value = ? WHERE name = 'gm_token'", token)
            for campaign in self.own_tokens():
                self.replace_own(campaign)
        return token

    def replace_own(self, campaign: str) -> str:
        """Give a campaign a link of its own, in place of any that it had."""
        token = secrets.token_urlsafe(24)
        self._run(
            "INSERT INTO gm_links VALUES (?, ?) "
            "ON CONFLICT (campaign) DO UPDATE SET token = excluded.token",
            campaign,
            token,
        )
        return token

    def remove_own(self, campaign: str) -> None:
        self._run("DELETE FROM gm_links WHERE campaign = ?", campaign)
