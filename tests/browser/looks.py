"""What every screen must do in both themes, on a phone."""

from tests.browser.test_look import scrolls_sideways, serious_findings, small_targets
from tests.support.browser import PHONE


def assert_looks_right(device):
    page, size = device.page, device.page.viewport_size
    page.set_viewport_size(PHONE)
    page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
    assert scrolls_sideways(device) == []
    assert small_targets(device) == []
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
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
