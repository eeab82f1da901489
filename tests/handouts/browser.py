"""Headless Chromium with a mouse and keys, through its DevTools protocol on a pair of pipes."""

import base64
import json
import shutil
import subprocess
import sys

CHROMIUM = None if sys.platform == "win32" else shutil.which("chromium")
PHONE, LAPTOP = (360, 740), (1366, 768)
_KEYS = {"Enter": 13, "Escape": 27, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowRight": 39}


class Browser:
    def __init__(self, profile):
        flags = ["--headless", "--remote-debugging-pipe", f"--user-data-dir={profile}", "--disable-gpu"]
        flags += ["--no-sandbox", "--disable-dev-shm-usage"]  # which root in a container needs
        flags += [
            "--no-first-run",
            "--disable-background-networking",
            "--host-resolver-rules=MAP * ~NOTFOUND",
        ]
        self._process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", CHROMIUM, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._count, self._session, self._unread, self._events = 0, {}, b"", []
        target = self.ask("Target.createTarget", url="about:blank")
        self._session = self.ask("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Log", "Runtime", "Network"):
            self.ask(f"{domain}.enable")
        self.ask("Emulation.setFocusEmulationEnabled", enabled=True)

    def close(self):
        self._process.communicate()  # it leaves once its pipe is closed

    def ask(self, method, **params):
        self._count += 1
        message = {"id": self._count, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        self._process.stdin.flush()
        while (answer := self._read()).get("id") != self._count:
            self._events.append(answer)
        assert "error" not in answer, answer
        return answer["result"]

    def _read(self):
        while b"\0" not in self._unread:
            more = self._process.stdout.read1(1 << 20)
            assert more, "Chromium has stopped"
            self._unread += more
        message, _, self._unread = self._unread.partition(b"\0")
        return json.loads(message)

    def _reports(self, method):
        return [event["params"] for event in self._events if event.get("method") == method]

    def open(self, file, size=LAPTOP, scripts=True):
        phone = size == PHONE
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1 + phone, "mobile": phone}
        self.ask("Emulation.setDeviceMetricsOverride", **metrics)
        self.ask("Emulation.setScrollbarsHidden", hidden=phone)  # or one would fade in and out over the page
        self.ask("Emulation.setScriptExecutionDisabled", value=not scripts)
        self._events.clear()
        self.ask("Page.navigate", url=file.absolute().as_uri())
        while not self._reports("Page.loadEventFired"):
            self._events.append(self._read())

    @property
    def complaints(self):
        """Errors of the script, and whatever the page's policy has blocked."""
        return self._reports("Runtime.exceptionThrown") + self._reports("Log.entryAdded")

    @property
    def fetched(self):
        addresses = (each["request"]["url"] for each in self._reports("Network.requestWillBeSent"))
        return [address for address in addresses if not address.startswith("data:")]

    def value(self, expression):
        answer = self.ask("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def of(self, selector, member):
        return self.value(f"document.querySelector({json.dumps(selector)}).{member}")

    def text(self, selector):
        """What is on show."""
        return self.of(selector, "innerText")

    def box(self, selector):
        return self.of(selector, "getClientRects()[0]?.toJSON()")

    def point_at(self, selector):
        self.of(selector, "scrollIntoView({block: 'center'})")
        box = self.box(selector)
        place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self.ask("Input.dispatchMouseEvent", type="mouseMoved", **place)
        return place

    def click(self, selector):
        place = self.point_at(selector)
        for kind in ("mousePressed", "mouseReleased"):
            self.ask("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place)

    def press(self, selector, key):
        self.of(selector, "focus()")
        for kind in ("keyDown", "keyUp"):
            text = "\r" * (key == "Enter")
            self.ask(
                "Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=_KEYS[key], text=text
            )

    def enter(self, selector, text):
        self.of(selector, "focus()")
        self.of(selector, "select()")
        self.ask("Input.insertText", text=text)
        self.press(selector, "Enter")

    def picture(self, selector):
        """A PNG of what the screen shows of that element."""
        self.value("Promise.all([...document.images].map(image => image.decode().catch(() => 0)))")
        self.of(selector, "scrollIntoView()")
        box, top = self.box(selector), self.value("scrollY")
        clip = {
            "x": box["x"],
            "y": box["y"] + top,
            "width": box["width"],
            "height": box["height"],
            "scale": 1,
        }
        return base64.b64decode(self.ask("Page.captureScreenshot", clip=clip)["data"])
