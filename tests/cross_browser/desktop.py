"""A private X display, window manager and D-Bus session, and the browsers that run on them."""

import os
import shutil
import signal
import subprocess
from contextlib import ExitStack, suppress

from selenium import webdriver

from tests.support.site import ROOT
from tests.support.waiting import free_port

GECKODRIVER = shutil.which("geckodriver") or str(ROOT / ".tools/geckodriver/bin/geckodriver")
# Beyond those that geckodriver switches off, such as telemetry and updates.
QUIET_FIREFOX = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.trr.mode": 5,
    "dom.push.connection.enabled": False,
    "browser.region.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}


class Desktop(ExitStack):
    """`with Desktop(home) as desktop:` ends everything that it started."""

    def __init__(self, home):
        super().__init__()
        self.home = home
        (home / "run").mkdir(mode=0o700)
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "XDG_RUNTIME_DIR": str(home / "run"),
            "GSETTINGS_BACKEND": "memory",
            "LANG": "C.UTF-8",
            # Without a GPU, WebKit's compositor leaves cards hanging in flight.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
        }

    def open(self):
        screen = ("-screen", "0", "1440x1000x24", "-nolisten", "tcp")
        self.env["DISPLAY"] = ":" + self._first_line("Xvfb", "-displayfd", "1", *screen)
        bus = self._first_line("dbus-daemon", "--session", "--nofork", "--print-address")
        self.env["DBUS_SESSION_BUS_ADDRESS"] = bus
        # A window that opens before its manager is ready may never get the focus.
        self._first_line("openbox", "--startup", "echo ready")

    def start(self, *command, stdout=None):
        log = self.enter_context((self.home / "log").open("ab"))
        process = self.enter_context(
            subprocess.Popen(
                command, env=self.env, stdout=stdout or log, stderr=log, start_new_session=True
            )
        )
        self.callback(_end_group, process)
        return process

    def _first_line(self, *command):
        return self.start(*command, stdout=subprocess.PIPE).stdout.readline().decode().strip()

    def firefox(self, *arguments, preferences=None):
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
        options.arguments.extend(arguments)
        # Whatever else Firefox would fetch goes to a proxy that is not there. Loopback is exempt.
        nowhere = f"127.0.0.1:{free_port()}"
        options.proxy = webdriver.Proxy({"httpProxy": nowhere, "sslProxy": nowhere})
        options.preferences.update(QUIET_FIREFOX | (preferences or {}))
        options.set_preference("network.proxy.failover_direct", False)
        options.set_preference("network.proxy.allow_bypass", False)
        service = webdriver.FirefoxService(GECKODRIVER, port=free_port(), env=self.env)
        return self.enter_context(webdriver.Firefox(options, service))

    def webkit(self):
        program = shutil.which("WebKitWebDriver")
        service = webdriver.WebKitGTKService(program, port=free_port(), env=self.env)
        return self.enter_context(webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service))


def _end_group(process):
    """The group includes what D-Bus started on demand. Xvfb needs SIGTERM to free its display."""
    with suppress(ProcessLookupError, subprocess.TimeoutExpired):
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(2)
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
