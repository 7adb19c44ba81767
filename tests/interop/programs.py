"""The processes of a run, and the private network that they share."""

import os
import socket
import subprocess
import time
from pathlib import Path
from typing import Callable


class Failure(Exception):
    """The run cannot go on. The message names the cause."""


def open_private_network() -> None:
    """Brings up loopback, with multicast, if that is all there is."""
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        raise Failure("this is not a private network: start the run with scripts/interop")
    subprocess.run(["ip", "link", "set", "lo", "up", "multicast", "on"], check=True)
    subprocess.run(["ip", "route", "add", "224.0.0.0/4", "dev", "lo", "src", "127.0.0.1"],
                   check=True)


class Programs:
    """Starts programs in one folder, each with a log there, and ends them all."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.running: dict[str, subprocess.Popen[bytes]] = {}

    def start(self, name: str, *command: str) -> None:
        # The league's programs keep their settings in the home and working folders.
        home = self.folder / name
        home.mkdir(exist_ok=True)
        environment = {**os.environ, "HOME": str(home), "QT_QPA_PLATFORM": "offscreen"}
        with open(self.folder / f"{name}.log", "ab") as log:
            self.running[name] = subprocess.Popen(
                command, cwd=home, env=environment, stdin=subprocess.DEVNULL, stdout=log,
                stderr=log)

    def end(self, name: str) -> None:
        process = self.running.pop(name)
        process.terminate()
        try:
            process.wait(5)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()

    def end_all(self) -> None:
        for name in reversed(list(self.running)):
            self.end(name)

    def check(self) -> None:
        for name, process in self.running.items():
            if process.poll() is not None:
                said = (self.folder / f"{name}.log").read_text(errors="replace").splitlines()
                raise Failure("\n".join([f"{name} ended with status {process.returncode}:",
                                         *said[-5:]]))

    def wait_for(self, what: str, done: Callable[[], bool], patience_s: float = 20) -> None:
        deadline = time.monotonic() + patience_s
        while not done():
            self.check()
            if time.monotonic() > deadline:
                raise Failure(f"waited {patience_s:.0f} s for {what}")
            time.sleep(0.1)
