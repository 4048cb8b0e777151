"""Plays whole games through the page in Firefox and in WebKit.

It needs firefox-esr with geckodriver, and Debian's webkit2gtk-driver. Run it under xvfb-run.
"""

import shutil
import tempfile
import time
from functools import partial
from pathlib import Path

import click
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException, WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.client import Client
from tests.support.program import running

PROJECT = Path(__file__).parents[1]
PATIENCE = 100  # seconds
REACTION = 0.7  # the page drops the second half of a double tap
PICTURE_IS_DRAWN = """
  const canvas = document.querySelector("canvas.picture");
  return canvas?.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data[3];
"""


def program(name: str) -> str:
    """Named outright, or Selenium would go and download one."""
    if path := shutil.which(name):
        return path
    raise click.ClickException(f"install {name} first")


def firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.accept_insecure_certs = True
    options.set_preference("network.dns.disabled", True)  # so that it calls nobody
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit() -> WebDriver:
    options = webdriver.WebKitGTKOptions()
    options.accept_insecure_certs = True
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program("WebKitWebDriver")))


BROWSERS = {"firefox": firefox, "webkit": webkit}


class Page:
    def __init__(self, browser: WebDriver, url: str) -> None:
        self._wait = WebDriverWait(browser, PATIENCE, 0.1, [StaleElementReferenceException])
        browser.get(url)

    def shows(self, selector: str, words: str) -> None:
        def found(browser: WebDriver) -> bool:
            # WebKit's driver leaves out of `text` whatever may be cut short.
            shown = browser.find_elements(By.CSS_SELECTOR, selector)
            return any(words in str(each.get_property("textContent")) for each in shown)

        self._wait.until(found, f"{selector} never showed {words!r}")

    def press(self, *names: str) -> None:
        for name in names:
            time.sleep(REACTION)
            self._wait.until(partial(self._click, name), f"there was no button {name!r}")

    def type(self, selector: str, keys: str) -> None:
        self._wait.until(lambda page: page.find_element(By.CSS_SELECTOR, selector)).send_keys(keys)

    @staticmethod
    def _click(name: str, browser: WebDriver) -> bool:
        within = "//dialog" if browser.find_elements(By.TAG_NAME, "dialog") else ""
        named = f"normalize-space()='{name}' or @aria-label='{name}'"
        button = f"{within}//*[self::button or self::summary][{named}]"
        browser.find_element(By.XPATH, button).click()
        return True


def watch_the_demo(browser: WebDriver, host: Client) -> None:
    page = Page(browser, f"http://127.0.0.1:{host.port}/")
    page.shows(".stake b", "400")
    page.shows(".heading h2", "Ann")
    WebDriverWait(browser, PATIENCE).until(lambda _: browser.execute_script(PICTURE_IS_DRAWN))
    page.shows(".victory h2", "Ann wins")
    page.shows("main", "Turning points")


def play_as_a_phone(browser: WebDriver, host: Client) -> None:
    """Over HTTPS, with a photo, the keypad, a correction and an undo."""
    codes = host.ask("/api/host/phones", {"open": True}).json["codes"]
    if not codes:
        raise click.ClickException("this computer is on no network, so it gives no code")
    page = Page(browser, f"https://127.0.0.1:{codes[0]['url'].rpartition(':')[2]}")
    page.type("[aria-label='Player 1']", "Ann")
    page.type("[aria-label='Player 2']", "Bob")
    page.press("Greed", "Start the game", "Menu", "More", "Read a photo")
    page.type("input[type=file]", str(PROJECT / "sample_images/white-on-wood.jpg"))
    page.shows(".stake b", "300")
    page.press("4", "5")
    page.shows(".stake b", "350")
    page.press("Undo")
    page.shows(".stake b", "300")
    page.press("Type the dice", "1", "1", "Roll again")
    page.shows(".stake b", "500")
    page.press("Bank 500")
    page.shows(".heading h2", "Bob")
    page.press("Type the points", "1", "00", "00", "Bank 10,000")
    page.shows(".victory h2", "Bob wins")


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BROWSERS)))
def main(names: tuple[str, ...]) -> None:
    """In both, unless one is named."""
    for name in names or BROWSERS:
        try:
            with tempfile.TemporaryDirectory() as folder, BROWSERS[name]() as browser:
                with running(Path(folder)) as (_, host):
                    play_as_a_phone(browser, host)
                with running(Path(folder), "--demo") as (_, host):
                    watch_the_demo(browser, host)
                click.echo(f"{name} {browser.capabilities['browserVersion']}: both games were won")
        except WebDriverException as error:
            raise click.ClickException(f"{name}: {error.msg}") from None


if __name__ == "__main__":
    main()
