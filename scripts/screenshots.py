"""Remake the pictures in docs/images from the samples."""

import base64
import tempfile
from pathlib import Path
from typing import Any

from tests.support.browser import Evening, launched
from tests.support.server import Server

IMAGES = Path(__file__).parent.parent / "docs" / "images"
GAP = 24


def heroes_of(evening: Any) -> list[str]:
    return [name for name, one in evening.state()["characters"].items() if not one["npc"]]


def tap_an_attack(device: Any) -> None:
    device.catch_up()
    device.tap(device.attacks().first)


def mid_fight(evening: Any, game: str) -> Any:
    """Play into the second round, until the first hero has just hit."""
    hero = heroes_of(evening.sample(game))[0]
    phone = evening.join(hero)
    gm = evening.gm
    table = evening.run("start", "settle")["table"]
    if game == "savage":
        evening.run('counter "Cut the chain" goal=6 add=4')
    while not (table["round"] > 1 and table["turn"] == hero):
        if table["round"] == 1:
            tap_an_attack(gm)
            gm.page.keyboard.press("Escape")
        table = evening.run("settle", "next", "settle")["table"]
    evening.run(f'set "{hero}" shaken=no')
    for _ in range(20):
        tap_an_attack(phone)
        if f"{hero} hits" in phone.page.locator("#moment").inner_text():
            break
        evening.run("undo")
    phone.catch_up()
    gm.catch_up()
    return phone


def picture_of(device: Any) -> bytes:
    device.page.mouse.move(0, 0)
    picture: bytes = device.page.screenshot()
    return picture


def roll_card(evening: Any) -> bytes:
    """The Savage Worlds sample's caster, about to cast into cover."""
    evening.run("settle", "set Odile shaken=no")
    phone = evening.join("Odile")
    phone.page.emulate_media(color_scheme="dark")
    phone.tap("Adjust: Spark")
    phone.tap("Light −2", "#card")
    phone.page.locator("#dialog").evaluate("(dialog) => (dialog.scrollTop = 0)")
    return picture_of(phone)


def side_by_side(evening: Any, pictures: list[bytes], path: Path) -> None:
    page = evening.device(
        {"width": (360 + GAP) * len(pictures) + GAP, "height": 740 + 2 * GAP}
    ).page
    style = f"margin:{GAP}px 0 0 {GAP}px;border-radius:18px;float:left;box-shadow:0 0 0 1px #999"
    tags = (
        f'<img style="{style}" src="data:image/png;base64,{base64.b64encode(p).decode()}">'
        for p in pictures
    )
    page.set_content(f'<body style="margin:0">{"".join(tags)}')
    page.screenshot(path=path, omit_background=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, launched() as browser:
        server = Server(Path(folder) / "table.db", Path(folder) / "log", seeded=True)
        try:
            evening = Evening(browser, server)
            phones = []
            evening.gm.go(evening.origin)
            evening.gm.page.screenshot(path=IMAGES / "home.png")
            for game in ("five-by-five", "savage", "pentra"):
                phone = mid_fight(evening, game)
                if game == "savage":
                    (IMAGES / "gm.png").write_bytes(picture_of(evening.gm))
                    evening.gm.go(f"{evening.base}/display")
                    evening.gm.page.screenshot(path=IMAGES / "display.png")
                    phone.page.emulate_media(color_scheme="dark")
                phones.append(picture_of(phone))
                if game == "savage":
                    phones.append(roll_card(evening))
            side_by_side(evening, phones, IMAGES / "phones.png")
        finally:
            server.kill()


if __name__ == "__main__":
    main()
