"""Firefox as systems install it, which Playwright can't drive, through WebDriver BiDi."""

import itertools
import json
import os
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager

import websocket

from .driver import STARTUP_SECONDS, wait_until

PREFERENCES = {
    # No name resolves, and Firefox's own services are off, so it reaches only 127.0.0.1.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.shield.optoutstudies.enabled": False,
    "nimbus.rollouts.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "webgl.force-enabled": True,  # Also without a GPU.
}


class Tab:
    def __init__(self, connection):
        self._connection = connection
        self._ids = itertools.count()
        self.errors = []
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._context = self._call("browsingContext.create", type="tab")["context"]

    def _call(self, method, **params):
        number = next(self._ids)
        self._connection.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._connection.recv())).get("id") != number:
            if reply.get("params", {}).get("type") == "javascript":
                self.errors.append(json.dumps(reply["params"]))
        if reply["type"] == "error":
            raise RuntimeError(f"{method}: {reply['message']}")
        return reply["result"]

    def goto(self, url):
        size = {"width": 1366, "height": 900}
        self._call("browsingContext.setViewport", context=self._context, viewport=size)
        self._call("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, expression):
        """The value of `expression` in the page, by way of JSON."""
        reply = self._call(
            "script.evaluate",
            expression=f"(async () => JSON.stringify((await ({expression})) ?? null))()",
            target={"context": self._context},
            awaitPromise=True,
        )
        if reply["type"] == "exception":
            raise RuntimeError(reply["exceptionDetails"]["text"])
        return json.loads(reply["result"]["value"])

    def drag(self, source, target):
        """From the middle of the element that one selector finds to that of another."""
        steps = [self._move_to(source), {"type": "pointerDown", "button": 0}]
        self._perform(
            "pointer", [*steps, self._move_to(target), {"type": "pointerUp", "button": 0}]
        )

    def type(self, keys):
        steps = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self._perform("key", steps)

    def _move_to(self, selector):
        box = self.evaluate(f"document.querySelector({selector!r}).getBoundingClientRect()")
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 100}

    def _perform(self, device, steps):
        source = {"type": device, "id": device, "actions": steps}
        self._call("input.performActions", context=self._context, actions=[source])


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def _display():
    """On Linux, headless Firefox has no WebGL, so it gets a screen that nobody sees."""
    if sys.platform != "linux":
        yield {"MOZ_HEADLESS": "1"}
        return
    xvfb = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1500x1100x24"]
    with _running(xvfb, stdout=subprocess.PIPE, text=True) as process:
        yield {"DISPLAY": f":{process.stdout.readline().strip()}", "MOZ_ENABLE_WAYLAND": "0"}


def _firefox_path():
    return shutil.which("firefox-esr") or shutil.which("firefox")


def what_to_install():
    """Advice for a machine that can't run `firefox`, or else `None`."""
    if sys.platform != "linux":
        return None if _firefox_path() else "install Firefox, and put it on PATH"
    if _firefox_path() and shutil.which("Xvfb"):
        return None
    packages = "firefox-esr xvfb libegl1 libgl1 libgl1-mesa-dri libpci3"
    return f"install Firefox, Xvfb and Mesa; on Debian, apt install {packages}"


@contextmanager
def firefox(profile):
    """A tab of the Firefox on PATH, with a new profile in the folder `profile`."""
    program = _firefox_path()
    profile.mkdir()
    lines = (f'user_pref("{name}", {json.dumps(it)});\n' for name, it in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines), encoding="utf-8")
    command = [program, "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    # Without the second, Firefox ignores the preference that turns its settings server off.
    private = {"HOME": str(profile), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    with _display() as display, _running(command, env=os.environ | private | display):
        address = profile / "WebDriverBiDiServer.json"
        wait_until(lambda: address.exists() and address.read_text(), "Firefox", STARTUP_SECONDS)
        connection = websocket.create_connection(
            f"ws://127.0.0.1:{json.loads(address.read_text())['ws_port']}/session",
            timeout=STARTUP_SECONDS,
            suppress_origin=True,
            http_no_proxy=["127.0.0.1"],
        )
        with closing(connection):
            yield Tab(connection)
