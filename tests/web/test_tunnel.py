"""`serve --public-url`. A whole remote player is in tests/browser/test_remote_player.py."""

import shutil

import httpx
import pytest

from tablehand.core.refusal import Refusal
from tablehand.web.network import as_origin
from tests.support.tunnel import HOST, tunnelled
from tests.web.support import refusal

pytestmark = pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is not installed")


def from_afar(tunnel, method, path, **options):
    headers = {"host": f"{HOST}:{tunnel.port}", **options.pop("headers", {})}
    url = f"https://127.0.0.1:{tunnel.port}{path}"
    return httpx.request(method, url, headers=headers, verify=False, trust_env=False, **options)


def take_mara(tunnel, table, origin):
    body = {"form": "take", "values": {"name": ["Mara"]}}
    return from_afar(tunnel, "POST", f"/join/{table.code}", json=body, headers={"origin": origin})


@pytest.mark.parametrize("keeps_host", [True, False])
def test_the_public_pages_may_post_and_no_other_sites(tmp_path, lay, keeps_host):
    with tunnelled(tmp_path, keeps_host=keeps_host) as tunnel:
        table = lay(tunnel.server, "add Mara")
        for origin in ("https://other.test", f"https://{HOST}", f"{tunnel.url}.other.test", "null"):
            assert refusal(take_mara(tunnel, table, origin)) == (403, "forbidden"), origin
        taken = take_mara(tunnel, table, tunnel.url).raise_for_status()
        assert "Secure" in taken.headers["set-cookie"]


def test_a_tunnel_that_changes_the_host_is_refused_with_the_option_to_use(tmp_path, lay):
    with tunnelled(tmp_path, keeps_host=False, tell_the_table=False) as tunnel:
        answer = take_mara(tunnel, lay(tunnel.server, "add Mara"), tunnel.url)
    assert refusal(answer) == (403, "forbidden")
    assert "--public-url" in answer.json()["error"]["message"]


def test_a_gm_who_comes_through_the_tunnel_is_shown_no_plain_link_to_it(tmp_path, lay):
    with tunnelled(tmp_path, keeps_host=True) as tunnel:
        table = lay(tunnel.server)
        cookie = from_afar(tunnel, "GET", f"/gm/{tunnel.server.token}").headers["set-cookie"]
        page = from_afar(tunnel, "GET", f"{table.base}/players", headers={"cookie": cookie}).text
    assert "Secure" in cookie
    assert f"{tunnel.url}/join/{table.code}" in page
    assert f"http://{HOST}" not in page


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Table.Example:443/ ", "https://table.example"),
        ("http://table.example:8443", "http://table.example:8443"),
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
        ("http://[2001:db8::1]:80", "http://[2001:db8::1]"),
    ],
)
def test_a_public_address_is_read_as_a_browser_would_write_it(typed, origin):
    assert as_origin(typed) == origin


@pytest.mark.parametrize(
    "typed",
    [
        *("", "table.example", "ftp://table.example", "https://", "https://a b", "https://[::1"),
        *("https://table.example:x", "https://me@table.example", "https://table.example/games"),
    ],
)
def test_what_is_no_public_address_is_refused_with_one_that_is(typed):
    with pytest.raises(Refusal, match=r"https://table\.example"):
        as_origin(typed)
