"""A laptop and phones at one table, on an insecure origin as on a home network."""

from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from scripts.install_test_programs import chromium
from tablehand.store import Store

LAPTOP = {"width": 1366, "height": 800}
PHONE = {"width": 360, "height": 740}
_ARGUMENTS = [
    "--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-quic",
    "--no-proxy-server",
]

expect.set_options(timeout=20_000)


@contextmanager
def launched():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=_ARGUMENTS)
        yield browser
        browser.close()


class Device:
    """A page whose taps are counted, and which waits for each to land."""

    def __init__(self, browser, size, faults, **options):
        self.context = browser.new_context(viewport=size, reduced_motion="reduce", **options)
        self.page = self.context.new_page()
        self.page.set_default_timeout(20_000)
        self.taps = 0
        self.faults = faults
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on(
            "console",
            lambda said: "Content Security Policy" in said.text and self.faults.append(said.text),
        )

    def wipe(self, origin):
        """Leave the table, and forget everything but the cached styles and scripts."""
        for page in self.context.pages:
            if page is not self.page:
                page.close()
        self.context.set_offline(False)
        self.page.unroute_all()
        self.page.emulate_media(media="null", color_scheme="light")
        self.page.goto(f"{origin}/health")
        self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self.context.clear_cookies()
        self.taps = 0

    def settle(self):
        """Wait until the page is idle and, if it is a live one, connected."""
        self.page.wait_for_load_state()
        self.page.locator("body:not([data-busy]):is([data-connected], :not([data-live]))").wait_for(
            state="attached"
        )

    def catch_up(self):
        """Wait until the page shows the table as it now is."""
        self.page.evaluate("import('/static/live.js').then((live) => live.select())")
        self.settle()

    def go(self, url):
        self.page.goto(url)
        self.settle()

    def button(self, name, within="body", *, exact=False):
        return self.page.locator(within).get_by_role("button", name=name, exact=exact).first

    def tap(self, what, within="body", *, exact=False):
        """`what` is a locator, or the name of a button."""
        (self.button(what, within, exact=exact) if isinstance(what, str) else what).click()
        self.taps += 1
        self.settle()

    def attacks(self):
        """The attacks among the leading moves."""
        return self.page.locator(".hand .does[data-verb=attack]")

    def correct(self, text):
        """Open the latest entry of the feed that says `text`, and ask to correct its first part."""
        entry = self.page.locator(".entry", has_text=text).first
        if entry.locator("details:not([open])").count():
            self.tap(entry.locator("summary"))
        self.tap(entry.get_by_role("button", name="Correct").first)

    def follow(self, link):
        self.page.get_by_role("link", name=link).first.click()
        self.settle()

    def shows(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text)


class Evening:
    """One server, the GM's laptop, and whichever phones join.

    Loading a page costs more than several taps, so a device is handed its cookies and sent straight
    to the table. The `by_tapping` methods go the way that people do.

    A new device costs as much again. Given a list of `spares`, the laptop and the phones of `join`
    are taken from it, and put back wiped. For a first visit, or to change what `wipe` does not
    undo, use `device`, which is always new.
    """

    def __init__(self, browser, server, spares=None, **options):
        self.spares = spares
        self.browser, self.server, self.options = browser, server, options
        self.origin = f"http://table.test:{server.port}"
        self.faults, self.devices = [], []
        self._borrowed = []
        self.gm = self._borrow(LAPTOP)
        with server.client() as http:
            http.get(f"/gm/{server.token}")
            self._hand_over(http.cookies, self.gm)

    def device(self, size=PHONE):
        self.devices.append(Device(self.browser, size, self.faults, **self.options))
        return self.devices[-1]

    def _borrow(self, size):
        if self.spares:
            device = self.spares.pop()
            device.faults = self.faults
            device.page.set_viewport_size(size)
        else:
            device = Device(self.browser, size, self.faults, **self.options)
        self._borrowed.append(device)
        return device

    def _hand_over(self, cookies, device):
        device.context.add_cookies(
            [{"name": name, "value": value, "url": self.origin} for name, value in cookies.items()]
        )

    def sample(self, game):
        with self.server.client() as gm:
            gm.get(f"/gm/{self.server.token}")
            made = gm.post("/", json={"form": "sample", "values": {"game": [game]}})
        self.gm.go(self.origin + made.raise_for_status().json()["go"])
        return self._opened()

    def sample_by_tapping(self, game):
        self.gm.go(f"{self.origin}/gm/{self.server.token}")
        self.gm.tap(self.gm.page.locator(f'[data-form="sample"] [value="{game}"]'))
        return self._opened()

    def campaign(self, game, *lines, packs=(), name="Friday"):
        with self.server.client(self.server.token) as gm:
            body = {"name": name, "game": game, "packs": list(packs)}
            gm.post("/api/campaigns", json=body).raise_for_status()
        self.server.run(name, "show", *lines)
        with Store(self.server.database) as store:
            self.gm.go(f"{self.origin}/c/{store.named(name).id}/table")
        return self._opened()

    def _opened(self):
        page = self.gm.page
        self.name = page.locator(".top h1").inner_text()
        self.link = page.locator("[data-link]").get_attribute("data-link")
        self.base = page.url.rpartition("/")[0]
        return self

    def join(self, hero):
        phone = self._borrow(PHONE)
        with self.server.client() as http:
            form = {"form": "take", "values": {"name": [hero]}}
            seated = http.post(urlsplit(self.link).path, json=form).raise_for_status()
        self._hand_over(seated.cookies, phone)
        phone.go(self.origin + seated.json()["go"])
        phone.shows(hero, ".hero")
        return phone

    def join_by_tapping(self, hero):
        phone = self.device()
        phone.go(self.link)
        phone.tap(hero)
        phone.shows(hero, ".hero")
        return phone

    def run(self, *lines):
        """Play lines behind the pages' backs, through the API."""
        return self.server.run(self.name, *lines)

    def state(self):
        return self.run("show")

    def close(self):
        for device in self.devices:
            device.context.close()
        for device in reversed(self._borrowed):
            if self.spares is None or self.server.process.poll() is not None:
                device.context.close()
            else:
                device.wipe(self.origin)
                self.spares.append(device)
