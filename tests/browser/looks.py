"""What every screen must do in both themes, on a phone."""

from axe_playwright_python.base import AXE_SCRIPT

from tests.support.browser import PHONE

LONG = "Wilhelmina-Maximiliana-Featherstonehaugh"


_WITHOUT_MILD_RULES = """axe.configure({
    rules: axe._audit.rules
        .filter((rule) => ["minor", "moderate"].includes(rule.impact))
        .map(({id}) => ({id, enabled: false})),
})"""


def _violations(page, scheme, **options):
    page.emulate_media(color_scheme=scheme)
    options |= {"resultTypes": ["violations"], "selectors": False}
    return page.evaluate("(options) => axe.run(options).then((all) => all.violations)", options)


def serious_findings(device):
    """In both themes. They differ only in colours, so one needs only axe's colour rules."""
    page = device.page
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
        page.evaluate(_WITHOUT_MILD_RULES)
    found = _violations(page, "dark", runOnly=["color-contrast", "link-in-text-block"])
    found += _violations(page, "light")
    return [
        (one["id"], one["nodes"][0]["html"][:200])
        for one in found
        if one["impact"] in ("serious", "critical")
    ]


def scrolls_sideways(device):
    return device.page.evaluate(
        """[document.documentElement, ...document.querySelectorAll(".scroll, dialog[open]")]
           .filter((box) => box.scrollWidth > box.clientWidth + 1)
           .map((box) => box.id || box.tagName)"""
    )


def cut_off(device):
    """Visible words that reach past the side of any box that clips or holds them."""
    return device.page.evaluate(
        """() => {
          const found = [];
          const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
          const range = document.createRange();
          while (walker.nextNode()) {
            const text = walker.currentNode;
            const holder = text.parentElement;
            if (!text.data.trim() || !holder.checkVisibility({visibilityProperty: true})) continue;
            range.selectNode(text);
            const words = range.getBoundingClientRect();
            for (let box = holder; box && words.width; box = box.parentElement) {
              const holds = box.matches("button, .badge, .band, body");
              if (!holds && getComputedStyle(box).overflowX === "visible") continue;
              const {left, right} = box.getBoundingClientRect();
              if (words.left < left - 1 || words.right > right + 1) found.push(text.data.trim());
            }
          }
          return found;
        }"""
    )


def small_targets(device):
    return device.page.evaluate(
        """[...document.querySelectorAll("button, select, summary, a.button, nav a, label.check")]
           .filter((one) => one.checkVisibility({visibilityProperty: true}))
           .filter((one) => Math.min(one.offsetWidth, one.offsetHeight) < 44)
           .map((one) => one.outerHTML.slice(0, 150))"""
    )


def assert_looks_right(device):
    page, size = device.page, device.page.viewport_size
    page.set_viewport_size(PHONE)
    page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
    assert scrolls_sideways(device) == []
    assert small_targets(device) == []
    assert serious_findings(device) == []
    page.set_viewport_size(size)


def downloaded(device, name, role="link"):
    with device.page.expect_download() as coming:
        device.page.get_by_role(role, name=name).click()
    return coming.value.suggested_filename, coming.value.path().read_bytes()


def status_of(device, url, method="GET"):
    return device.page.evaluate(
        "([url, method]) => fetch(url, {method}).then((answer) => answer.status)", [url, method]
    )
