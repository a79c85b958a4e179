"""Safari's engine, which keeps a page for Back even over plain HTTP. Chromium does not."""

import os
import shutil
import subprocess

import pytest
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.web.support import eventually

DRIVER = shutil.which("WebKitWebDriver")
IDLE = "body:not([data-busy]):is([data-connected], :not([data-live]))"

pytestmark = [
    pytest.mark.skipif(not (DRIVER and shutil.which("Xvfb")), reason="WebKit or Xvfb is missing"),
    pytest.mark.filterwarnings("ignore::DeprecationWarning:selenium"),
]


@pytest.fixture
def display():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        yield f":{xvfb.stdout.readline().strip()}"
        xvfb.terminate()


@pytest.fixture
def phone(display):
    environment = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with WebKitGTK(WebKitGTKOptions(), WebKitGTKService(DRIVER, env=environment)) as driver:
        yield Phone(driver)


class Phone:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        """The page may be redrawn or replaced at any moment, so whatever fails is tried again."""
        wait = WebDriverWait(self.driver, 20, 0.1, ignored_exceptions=[WebDriverException])
        return wait.until(lambda _: self.driver.find_element(By.CSS_SELECTOR, IDLE) and condition())

    def find(self, xpath):
        found = self.driver.find_elements(By.XPATH, xpath)
        return next((one for one in found if one.is_displayed()), None)

    def tap(self, xpath):
        def tapped():
            if control := self.find(xpath):
                self.driver.execute_script("arguments[0].scrollIntoView(false)", control)
                control.click()
            return control

        self.until(tapped)


def button(text):
    return f"(//button | //a)[contains(., '{text}')]"


def die(trait, sides):
    return f"//label[input[@name='{trait}'][@value='d{sides}']]"


def test_a_player_joins_edits_rolls_and_edits_again_after_back(server, phone):
    with server.client(server.token) as gm:
        made = gm.post("/api/campaigns", json={"name": "Friday", "game": "savage"}).json()

    def state():
        return server.run("Friday", "show")

    def agility():
        return state()["characters"]["Mara"]["traits"]["Agility"]

    phone.driver.get(f"{server.url}/join/{made['join_code']}")
    phone.until(lambda: phone.find("//label[contains(., 'Their name')]//input")).send_keys("Mara")
    phone.tap(button("Start building"))
    phone.tap(die("Agility", 8))
    eventually(lambda: agility() == "d8")
    edited = state()["seq"]

    phone.tap(button("Done"))
    phone.until(lambda: phone.driver.current_url.partition("?")[0].endswith("/table"))
    phone.tap(button("Notice"))
    eventually(lambda: state()["seq"] > edited)

    phone.driver.back()
    phone.tap(die("Agility", 6))
    eventually(lambda: agility() == "d6")
