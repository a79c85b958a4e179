import asyncio
import json
import os
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from ipaddress import IPv4Address

import httpx
import pytest

from tablehand.cli.commands import serve
from tablehand.table.creation import create_campaign
from tablehand.web import network
from tablehand.web import server as web_server
from tablehand.web.rooms.hub import Hub
from tests.web.support import eventually, serving

TABLEHAND = [sys.executable, "-m", "tablehand"]


def on_networks(monkeypatch, default_route="", **adapters):
    monkeypatch.setattr(network, "_default_route_address", lambda: default_route)
    addresses = [(name, IPv4Address(ip)) for name, ip in {"lo": "127.0.0.1", **adapters}.items()]
    monkeypatch.setattr(network, "_own_addresses", lambda: addresses)


def test_serve_prints_one_line_whose_link_signs_the_gm_in(tmp_path):
    command = [*TABLEHAND, "serve", "--db", tmp_path / "t.db", "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen([*command, "--json"], stdout=subprocess.PIPE) as process:
        try:
            ready = json.loads(process.stdout.readline())
            home = httpx.get(ready["gm_url"], follow_redirects=True, trust_env=False)
        finally:
            process.terminate()
        assert process.stdout.read() == b""
    assert set(ready) == {"url", "gm_url", "gm_token"}
    assert home.url == f"{ready['url']}/"
    assert 'data-form="sample"' in home.text


@pytest.mark.parametrize("as_json", [[], ["--json"]])
def test_a_taken_port_is_refused_with_what_to_do(server, tmp_path, as_json):
    where = ["--db", tmp_path / "t.db", "--host", "127.0.0.1", "--port", str(server.port)]
    ended = subprocess.run([*TABLEHAND, "serve", *where, *as_json], capture_output=True, text=True)
    said = json.loads(ended.stdout)["error"]["message"] if as_json else ended.stderr
    assert ended.returncode == 2
    assert f"--port {server.port + 1}" in said
    assert not (tmp_path / "t.db").exists()


def test_tablehand_alone_prints_the_link_and_the_code_and_opens_the_browser(store, tmp_path):
    code, opened = create_campaign(store, "Friday", "pentra").join_code, tmp_path / "opened"
    browser = tmp_path / "browser.py"
    browser.write_text(f"import sys\nopen({str(opened)!r}, 'w').write(sys.argv[1])")
    environment = os.environ | {"BROWSER": f'"{sys.executable}" "{browser}" %s'}
    command = [*TABLEHAND, "--db", store.location, "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            link = eventually(lambda: opened.exists() and opened.read_text())
        finally:
            process.terminate()
        said = process.stdout.read()
    assert link.endswith(f"/gm/{store.gm_token()}")
    assert link in said and code in said
    assert "Start it without --host" in said


def test_with_no_network_it_says_how_to_make_one(store, monkeypatch, capsys):
    on_networks(monkeypatch, wifi="169.254.3.3")
    serve._welcome(Hub(store, 8555, "0.0.0.0"), "the link")
    assert "hotspot" in capsys.readouterr().out


def test_the_code_offers_the_home_network_before_a_vpn(store, monkeypatch, capsys):
    code = create_campaign(store, "Friday", "pentra").join_code
    on_networks(monkeypatch, tun0="10.8.0.2", docker0="172.17.0.1", wlan0="192.168.1.9")
    serve._welcome(Hub(store, 8555, "0.0.0.0"), "the link")
    assert f"http://192.168.1.9:8555/join/{code}" in capsys.readouterr().out


def test_the_code_follows_a_change_of_network(monkeypatch):
    on_networks(monkeypatch, wlan0="172.20.10.2")
    assert network.Address().origins("http://192.168.1.9:8555") == ["http://172.20.10.2:8555"]


@pytest.mark.parametrize(
    ("default_route", "first"),
    [("10.0.0.7", "10.0.0.7"), ("", "192.168.137.1"), ("10.8.0.2", "192.168.137.1")],
)
def test_on_windows_the_default_route_is_first_unless_a_vpn_has_it(
    monkeypatch, default_route, first
):
    adapters = {
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "Hyper-V Virtual Ethernet Adapter": "192.168.16.1",
        "Microsoft Wi-Fi Direct Virtual Adapter": "192.168.137.1",
        "Intel(R) Wi-Fi 6 AX201 160MHz": "10.0.0.7",
        "WireGuard Tunnel": "10.8.0.2",
    }
    on_networks(monkeypatch, default_route, **adapters)
    found = network.lan_addresses("0.0.0.0")
    assert (found[0], found[-1], len(found)) == (first, "10.8.0.2", 5)


def test_the_address_of_a_route_is_asked_of_the_system(monkeypatch):
    monkeypatch.setattr(network, "_FAR_AWAY", ("127.0.0.2", 9))
    assert network._default_route_address() == "127.0.0.1"


def test_with_a_public_address_the_terminal_has_a_link_for_the_room_and_one_for_afar(
    store, monkeypatch, capsys
):
    code = create_campaign(store, "Friday", "pentra").join_code
    on_networks(monkeypatch, wlan0="192.168.1.9")
    serve._welcome(Hub(store, 8555, "0.0.0.0", "https://table.example"), "the link")
    said = capsys.readouterr().out
    assert f"scan this, or open http://192.168.1.9:8555/join/{code}" in said
    assert f"somewhere else opens https://table.example/join/{code}" in said


def has_ipv6():
    with suppress(OSError), socket.create_server(("::1", 0), family=socket.AF_INET6):
        return True
    return False


@pytest.mark.skipif(not has_ipv6(), reason="This machine has no IPv6")
def test_every_ipv6_address_includes_the_ipv4_ones_that_the_links_name(tmp_path):
    with serving(tmp_path / "t.db", tmp_path, host="::") as running:
        for url in (running.url, f"http://[::1]:{running.port}"):
            assert httpx.get(f"{url}/health", trust_env=False).is_success
    assert running.url.startswith("http://127.0.0.1:")


def test_the_table_runs_on_a_selector_loop_whatever_the_systems_default(store, monkeypatch):
    """Windows' default is the proactor, which stops listening after one failed accept."""
    loops = []

    async def note_the_loop(self, sockets):
        loops.append(asyncio.get_running_loop())

    monkeypatch.setattr(asyncio.events, "new_event_loop", lambda: pytest.fail("the default loop"))
    monkeypatch.setattr(web_server.uvicorn.Server, "serve", note_the_loop)
    web_server.run(Hub(store, 0, "127.0.0.1"), [], lambda: None, verbose=False)
    assert isinstance(loops[0], asyncio.SelectorEventLoop)


@pytest.mark.parametrize("browser", [True, False])
def test_the_screen_is_kept_on_only_while_a_table_with_a_browser_runs(
    tmp_path, monkeypatch, browser
):
    events = []

    @contextmanager
    def presenting(on_fail):
        events.append("awake")
        yield
        events.append("may sleep")

    monkeypatch.setattr(serve.keep, "presenting", presenting)
    monkeypatch.setattr(web_server, "run", lambda *_, verbose: events.append("run"))
    serve.serve(db=str(tmp_path / "t.db"), host="127.0.0.1", port=0, browser=browser)
    assert events == (["awake", "run", "may sleep"] if browser else ["run"])
