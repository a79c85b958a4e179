"""The table says what is wrong, and carries on when the cause has gone."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.web.support import eventually, heard, page_with, refusal, serving


def in_trouble(html):
    return 'id="trouble"' in html


def test_while_the_file_is_locked_pages_say_so_and_can_still_be_read(tmp_path, lay):
    with serving(tmp_path / "table.db", tmp_path) as server, ThreadPoolExecutor() as pool:
        table = lay(server, "add Mara")
        mara = table.player("Mara")
        with table.gm.watching() as screen, mara.watching() as phone:
            assert not in_trouble(heard(screen)["html"] + heard(phone)["html"])
            with closing(sqlite3.connect(server.database)) as rival:
                rival.execute("BEGIN IMMEDIATE")
                waiting = pool.submit(table.gm.send, "set Mara money=7", "once")
                for _ in range(5):
                    assert mara.show().is_success and mara.get("table").is_success
                assert not waiting.done()
                assert refusal(waiting.result()) == (503, "storage")
                assert "locked by another program" in page_with(screen, in_trouble)
                assert "table.db" not in page_with(phone, in_trouble)
            page_with(phone, lambda html: not in_trouble(html))
        assert mara.show().json()["characters"]["Mara"]["money"] == 0
        assert table.gm.send("set Mara money=7", "once").json()["characters"]["Mara"]["money"] == 7


def test_while_the_database_is_away_only_the_gm_is_told_where_it_is(
    postgres, postgres_url, tmp_path, lay
):
    with serving(postgres_url, tmp_path) as server:
        table, place = lay(server, "add Mara"), f":{postgres.port}/"
        mara, stranger = table.player("Mara"), table.stranger()
        with table.gm.watching() as screen, mara.watching() as phone, mara.listening() as live:
            assert heard(screen)["html"] and heard(phone)["html"] and heard(live)["ok"]
            postgres.stop()
            assert place in page_with(screen, in_trouble)
            assert place not in page_with(phone, in_trouble)
            assert refusal(table.gm.send("dice d6")) == (503, "storage")
            assert "cannot be reached" in table.gm.get("table").text
            for response in (
                *(mara.send("dice d6"), mara.show(), mara.get("table"), mara.tap()),
                *(stranger.http.get("/health"), stranger.sit("take", "Mara")),
            ):
                assert response.status_code == 503
                assert place not in response.text
            postgres.start()
            page_with(phone, lambda html: not in_trouble(html))
            assert eventually(lambda: stranger.http.head("/health").is_success)
            assert mara.do("dice d6") == heard(live)
        assert postgres.password not in server.log.read_text()
        assert "cannot be reached" in server.log.read_text()
