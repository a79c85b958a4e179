from tests.support.browser import LAPTOP, Evening
from tests.web.support import serving


def test_replacing_the_link_at_home_puts_out_another_browser_and_no_player(browser, tmp_path):
    with serving(tmp_path / "table.db", tmp_path) as server:
        evening = Evening(browser, server).campaign("savage", "add Mara", "add Lurker hidden=yes")
        gm, mara, other = evening.gm, evening.join("Mara"), evening.device(LAPTOP)
        other.go(f"{evening.origin}/gm/{server.token}")
        other.follow("Friday")

        gm.go(evening.origin)
        gm.page.get_by_text("GM links", exact=True).click()
        gm.tap("Give it a link of its own")
        gm.tap("Replace the GM link")
        other.shows("has been replaced")
        assert "Lurker" not in other.page.content()

        other.go(gm.page.get_by_label("Its own link").input_value())
        other.shows("Lurker")
        mara.tap("Notice")
        other.shows("Notice", ".feed")
        evening.close()
    assert not evening.faults
