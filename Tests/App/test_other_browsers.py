"""The main path and the phone's offline path, in WebKit and in Firefox."""

import os
import shutil
import subprocess
from glob import glob

import pytest
from selenium import webdriver
from selenium.common.exceptions import NoSuchElementException, StaleElementReferenceException, TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

from machine import ROOT, eventually
from phone import pair


def firefox(environment):
    driver = shutil.which("geckodriver") or pytest.skip("without geckodriver (install micromamba)")
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver, env=environment))


def webkit(environment):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = glob("/usr/lib/*/webkit2gtk-4.*/MiniBrowser")[0]
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(options, service)


@pytest.fixture(params=[webkit, firefox])
def driver(request, machine):
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = ":" + screen.stdout.readline().strip()
            with request.param(os.environ | {"HOME": str(machine.home), "DISPLAY": display}) as driver:
                driver.picture = ROOT / f".build/app-tests/{request.param.__name__}.png"
                yield driver
        finally:
            screen.terminate()


def hands_of(driver):
    wait = WebDriverWait(driver, 30, 0.05, [NoSuchElementException, StaleElementReferenceException])

    def find(path):
        try:
            return wait.until(lambda _: driver.find_element(By.XPATH, path))
        except TimeoutException:
            pytest.fail(f"No {path} in: {driver.find_element(By.TAG_NAME, 'body').text!r}")

    def click(name):
        wait.until(lambda _: find(f"(//a | //button)[contains(., '{name}')]").click() or True)

    def box(name):
        return find(f"//*[@aria-label='{name}']")

    return find, click, box


def test_the_main_path(driver, machine):
    find, click, box = hands_of(driver)

    driver.get(machine.url)
    click("Start fast")
    find("//*[@role='timer'][number(substring-after(., '0:00:')) >= 2]")
    machine.ctl("adjust", "3h ago")
    find("//*[@role='timer'][starts-with(., '3:0')]")
    click("Started")
    click("−1h")
    find("//*[@role='timer'][starts-with(., '4:0')]")
    driver.picture.parent.mkdir(exist_ok=True)
    driver.save_screenshot(str(driver.picture))

    click("Weight")
    box("Add a weight").send_keys("81.4", Keys.ENTER)
    find("//li[contains(., '81.4 kg')]")
    click("To-dos")
    box("Add a to-do").send_keys("Buy salt +shop")
    driver.refresh()
    machine.stop_daemon()
    machine.start_daemon()
    assert box("Add a to-do").get_property("value") == "Buy salt +shop"
    box("Add a to-do").send_keys(Keys.ENTER)
    find("//li[contains(., 'Buy salt')]")

    click("Today")
    click("End fast")
    find("//*[. = 'Eating window']")
    assert len(machine.records("history")) == 1
    assert machine.texts("todos") == ["Buy salt"]
    assert machine.records("measurements")[0]["value"] == 81.4


def test_the_phone_offline(driver, machine, relay, host):
    find, click, box = hands_of(driver)

    def open_anew():
        """The driver's own reload would go past the service worker."""
        driver.get("about:blank")
        driver.get(host.url)

    machine.ctl("todo", "add", "Buy salt", "due:today")
    pairing = pair(machine, relay, host)
    driver.get(pairing["link"])
    find("//*[@role='timer']")
    eventually(lambda: driver.execute_script("return Boolean(navigator.serviceWorker.controller)"))

    machine.stop_daemon()
    relay.stop()
    host.stop()
    open_anew()
    click("Start fast")
    click("Started")
    # A sheet closes by going back, and a link that is followed before that ends would be left again.
    driver.execute_script("addEventListener('popstate', () => { window.hasGoneBack = true; })")
    click("−1h")
    find("//*[@role='timer'][starts-with(., '1:0')]")
    eventually(lambda: driver.execute_script("return window.hasGoneBack"))
    eventually(lambda: driver.execute_script("return !history.state?.isSheet && !location.hash.includes('sheet')"))
    box("Buy salt").click()
    find("//*[. = 'Nothing is due today.']")
    click("Weight")
    box("Add a weight").send_keys("81.4", Keys.ENTER)
    find("//button[contains(., '4 waiting')]")
    open_anew()
    find("//button[contains(., '4 waiting')][contains(., 'Alert not set')]")

    relay.start()
    find("//button[contains(., 'Alert set for')]")
    assert [event["sequence_id"] for event in relay.waiting(pairing["alerts"]["topic"])] == ["goal"]
    machine.start_daemon()
    find("//button[contains(., '0 waiting')]")
    assert machine.get("/timers/fast/phase") == "running"
    assert machine.records("todos")[0]["completed"]
    assert machine.records("measurements")[0]["value"] == 81.4
