import json
import os
import subprocess
import sys
from ipaddress import IPv4Address

import httpx
import pytest

from tablehand.cli import serve
from tablehand.table.creation import create_campaign
from tablehand.web import network
from tablehand.web.rooms.hub import Hub
from tests.web.support import eventually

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
