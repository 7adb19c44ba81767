#!/usr/bin/python3
"""Usage: browser.py DUGOUT. Uses the console in headless Chromium, live and on a recording.

With $SCREENSHOTS set to a folder, it leaves pictures there.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
import urllib.error
import urllib.request

if not (shutil.which("chromium") and shutil.which("chromedriver")):
    print("skipped: there is no chromium and chromedriver on the PATH")
    sys.exit(77)

from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.select import Select

DUGOUT = sys.argv.pop(1)
# Some seeds give a tour of ten minutes.
SHORT_TOUR = "2"


def dugout(*words):
    return subprocess.run([DUGOUT, *words], capture_output=True, text=True).stdout.strip()


def newest(ring):
    return json.loads(dugout("echo", ring, "--count", "1"))


def until(condition):
    for _ in range(300):
        if result := condition():
            return result
        time.sleep(0.1)
    raise AssertionError("it never happened")


class Console(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        os.environ.update(DUGOUT_INSTANCE=f"browser-{os.getpid()}", DUGOUT_CONFIG="/nonexistent",
                          XDG_STATE_HOME=folder.name)
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in ("headless", "disable-gpu", "no-first-run", "disable-background-networking",
                     "disable-component-update", "disable-sync", "window-size=1500,1000",
                     *(["no-sandbox"] if os.geteuid() == 0 else [])):
            options.add_argument("--" + flag)
        self.page = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.addCleanup(self.page.quit)

    def start(self, *words, **options):
        process = subprocess.Popen([DUGOUT, *words], text=True, **options)
        self.addCleanup(process.communicate)
        self.addCleanup(process.send_signal, signal.SIGINT)
        return process

    def open(self, url, robot=5):
        self.page.get(url)
        until(lambda: self.page.execute_script(
            f"return window.dugout?.scene?.world?.ours[{robot}]"))

    def scene(self, path):
        return self.page.execute_script(f"return dugout.scene.{path}")

    def find(self, selector):
        return self.page.find_element("css selector", selector)

    def picture(self):
        return self.page.execute_script("return document.getElementById('field').toDataURL()")

    def keep_screenshot(self, name):
        if "SCREENSHOTS" in os.environ:
            self.page.save_screenshot(os.path.join(os.environ["SCREENSHOTS"], name + ".png"))

    def point_at(self, actions, point):
        x, y = self.page.execute_script(
            "const [x, y] = dugout.field.pen.pixels(arguments[0]);"
            "const box = dugout.field.canvas.getBoundingClientRect();"
            "return [x + box.left, y + box.top];", point)
        actions.w3c_actions.pointer_action.move_to_location(round(x), round(y))
        return actions

    def watch_and_stop(self):
        start, picture = self.scene("world.ours[1].state.position"), self.picture()
        until(lambda: abs(self.scene("world.ours[1].state.position.x") - start["x"]) > 0.2)
        self.assertNotEqual(self.picture(), picture)
        self.find("#stop").click()
        until(lambda: newest("commands")["robots"][1]["gate"] == "operator_stop")
        until(lambda: self.find("#banner").text == "Stopped by the operator")

    def meddle(self):
        self.find("#whistle [name=halt]").click()
        until(lambda: self.find("#phase").text.lower() == "halt")
        time.sleep(1)
        keeper = self.scene("world.ours[0].state.position")
        actions = self.point_at(ActionChains(self.page), keeper).click_and_hold()
        self.point_at(actions, {"x": -3, "y": 4}).release().perform()
        until(lambda: self.scene("world.ours[0]?.state.position.y > 3.8"))
        until(lambda: "Robot 0" in self.find("#robot").text)
        self.find("#whistle [name=force_start]").click()
        self.find("#resume").click()
        until(lambda: newest("commands")["robots"][1]["gate"] == "open")

    def swap_and_tune(self):
        until(lambda: "idle" in self.find("#strategy").text)
        Select(self.find("#strategy")).select_by_visible_text("idle")
        self.find("#shadow").click()
        until(lambda: self.scene("shadows().length") == 1)
        self.keep_screenshot("live")
        self.find("#swap").click()
        until(lambda: newest("plan")["seat"] == "idle")
        self.find("#tuning summary").click()
        self.find("[name='referee.practice']").click()
        until(lambda: newest("params")["params"]["referee"]["practice"])

    def be_refused(self, url):
        for action, headers in (("stop", {}),
                                ("stop", {"Dugout-Token": "x", "Origin": "http://other.example"}),
                                ("stop", {"Dugout-Token": "x", "Host": "other.example"}),
                                ("set?a=strategy.folder&b=/tmp", {"Dugout-Token": "x"})):
            request = urllib.request.Request(url + "do/" + action, headers=headers, method="POST")
            with self.assertRaises(urllib.error.HTTPError):
                urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
        self.assertFalse(newest("stop")["stopped"])

    def keep_names_as_text(self):
        shown = self.page.execute_async_script("""
            const [name, done] = arguments;
            import("./panels.js").then(({ showScore }) => {
              dugout.scene.frames.referee.blue.name = name;
              showScore(dugout.scene);
              done(document.getElementById("blue-name").textContent);
            });""", "<b>x</b>")
        self.assertEqual(shown, "<b>x</b>")

    def seek(self, position):
        self.page.execute_script(
            "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))",
            self.find("#seek"), position)
        until(lambda: abs(self.scene("position") - position) < 0.001)
        return self.scene("world.stamp.seq")

    def test_a_match_live_and_then_recorded(self):
        match = self.start("run", "--sim", stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        url = until(lambda: dugout("console"))
        self.open(url)
        self.watch_and_stop()
        self.meddle()
        self.swap_and_tune()
        self.be_refused(url)
        self.keep_names_as_text()
        recording = newest("health@recorder")["address"]
        match.send_signal(signal.SIGINT)
        match.wait()
        until(lambda: "No answer" in self.find("#banner").text)

        replay = self.start("replay", recording, stdout=subprocess.PIPE)
        self.open(replay.stdout.readline().split()[2])
        self.find("#play").click()
        late, picture = self.seek(3), self.picture()
        self.assertLess(self.seek(1), late)
        self.assertNotEqual(self.picture(), picture)
        self.assertEqual(self.seek(3), late)
        self.find("#forward").click()
        until(lambda: self.scene("world.stamp.seq") > late)
        self.assertLess(self.scene("position"), 3.03)
        self.keep_screenshot("recorded")

    def test_each_layer_of_a_robots_own_senses(self):
        for drill, layers in (("two-camera", ("view cones", "truth")),
                              ("sonar-tour", ("evidence", "map", "sonar"))):
            # An open page draws without pause, and would take the drill's CPU.
            self.page.get("about:blank")
            recording = os.path.join(os.environ["XDG_STATE_HOME"], drill + ".dugout")
            dugout("drill", drill, "--runs", "1", "--seed", SHORT_TOUR, "--record", recording)
            replay = self.start("replay", recording, stdout=subprocess.PIPE)
            self.open(replay.stdout.readline().split()[2], robot=0)
            self.find("#play").click()
            self.seek(4 if drill == "two-camera" else 90)
            self.keep_screenshot(drill)
            for layer in layers:
                picture = self.picture()
                self.page.find_element("xpath", f"//label[text()='{layer}']").click()
                until(lambda: self.picture() != picture)


unittest.main()
