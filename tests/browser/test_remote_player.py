import shutil
from contextlib import closing

import pytest

from tests.support.browser import Evening
from tests.support.tunnel import tunnelled


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is not installed")
@pytest.mark.parametrize("keeps_host", [True, False])
def test_a_player_behind_a_tunnel_plays_beside_one_in_the_room(browser, tmp_path, keeps_host):
    with (
        tunnelled(tmp_path, keeps_host=keeps_host) as tunnel,
        closing(Evening(browser, tunnel.server, ignore_https_errors=True)) as evening,
    ):
        gm = evening.campaign("savage", "add Mara", "add Finn").gm
        link = gm.page.get_by_label("For a player who is somewhere else").input_value()
        assert link.startswith(f"{tunnel.url}/join/")
        assert evening.link.startswith(evening.origin)
        near = evening.join_by_tapping("Mara")
        far = evening.device()
        far.go(link)
        far.tap("Finn")

        far.tap("Notice")
        near.shows("Finn", ".feed")
        evening.run("note The bell tolls.")
        far.shows("The bell tolls.")
        assert far.page.url.startswith(tunnel.url)
        assert not evening.faults
