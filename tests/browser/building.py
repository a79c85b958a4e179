"""A player at the builder, by tapping."""

from playwright.sync_api import expect

LEGAL = "This sheet follows the rules."
LEGAL_BUT_FOR_MONEY = "The points add up. Money and the cost of gear are not checked."


def newcomer(evening, name):
    """A phone that joins before it has a hero, and lands on the empty sheet."""
    phone = evening.device()
    phone.go(evening.link)
    phone.page.get_by_label("Their name").fill(name)
    phone.tap("Start building")
    phone.shows(name, ".builder h1")
    return phone


def turn_to(device, chapter):
    device.tap(chapter, ".chapters", exact=True)


def step(device, label, value):
    """Tap one of a row of dice or ranks, opening its panel if it is folded."""
    radio = device.page.locator(f'input[type="radio"][name="{label}"][value="{value}"]')
    if not radio.is_visible():
        device.tap(device.page.locator("details", has=radio).locator("summary"))
    device.tap(radio)
    expect(radio).to_be_checked()


def write(device, label, text):
    box = device.page.locator(".builder main").get_by_role("textbox", name=label)
    box.fill(text)
    box.blur()
    device.settle()


def choose(device, label, words):
    device.page.get_by_label(label).select_option(label=words)
    device.settle()


def pick(device, noun, name):
    device.tap(f"Add {noun}")
    device.tap(device.page.locator("#dialog .offer").get_by_text(name, exact=True))


def done(device):
    device.tap("Done")
    device.page.locator(".phone, .gm").wait_for()
    device.settle()


def my_sheet(phone, chapter):
    """From the table to a chapter of the builder."""
    phone.go(phone.page.locator('a[href*="/sheet?"]').first.evaluate("(link) => link.href"))
    phone.follow("Edit")
    turn_to(phone, chapter)


def sheet_of(evening, name):
    return evening.state()["characters"][name]


def problems_of(evening, name):
    return evening.run(f'check "{name}"')["problems"]
