"""The league's game controller, driven through the socket of its own web page."""

import json
import select
import time
from typing import Any

import websocket  # type: ignore[import]

from programs import Failure, Programs

Json = dict[str, Any]
COLORS = ("BLUE", "YELLOW")


class Controller:
    def __init__(self, programs: Programs, path: str, half_s: int) -> None:
        self.programs = programs
        self.path = path
        self.config = programs.folder / "controller" / "config"
        self.keys = self.config / "trusted_keys" / "team"
        self.keys.mkdir(parents=True)
        (self.config / "ssl-game-controller.yaml").write_text(
            f"game:\n  normal:\n    half-duration: {half_s}s\n")
        self.match: Json = {}
        self.links: Json = {}
        self.page: Any = None
        # Every change of the match so far, by its id.
        self.changes: dict[int, Json] = {}

    def start(self) -> None:
        self.programs.start("controller", self.path, "-address", "127.0.0.1:8081",
                            "-visionAddress", "224.5.23.2:10020")
        self.match, self.links = {}, {}
        self.programs.wait_for("the game controller's page", self.connect)
        self.programs.wait_for("the game controller's state",
                               lambda: self.listen(0.1) and bool(self.match and self.links))

    def stop(self) -> None:
        self.page.close()
        self.programs.end("controller")

    def connect(self) -> bool:
        try:
            self.page = websocket.create_connection("ws://127.0.0.1:8081/api/control", 5,
                                                    skip_utf8_validation=True,
                                                    http_no_proxy=["127.0.0.1"])
        except OSError:
            return False
        return True

    def listen(self, span_s: float) -> bool:
        end = time.monotonic() + span_s
        while select.select([self.page.sock], [], [], max(end - time.monotonic(), 0))[0]:
            try:
                news = json.loads(self.page.recv())
            except (websocket.WebSocketException, OSError) as error:
                raise Failure(f"the game controller has gone: {error}") from error
            self.match = news.get("matchState") or self.match
            self.links = news.get("gcState") or self.links
            for entry in (news.get("protocol") or {}).get("entry", []):
                self.changes[entry["id"]] = entry["change"]
        return True

    def send(self, message: Json) -> None:
        self.page.send(json.dumps(message))
        self.listen(0.2)

    def change(self, kind: str, **fields: object) -> None:
        self.send({"change": {kind + "Change": fields}})

    def give(self, command: str, color: str = "UNKNOWN") -> None:
        self.change("newCommand", command={"type": command, "forTeam": color})

    def action(self, kind: str) -> Json | None:
        """The button of this kind that the page offers now."""
        return next((action for action in self.links["continueActions"]
                     if action["type"] == kind and action["state"] != "DISABLED"), None)

    def press(self, kind: str) -> bool:
        action = self.action(kind)
        if action:
            self.send({"continueAction": action})
        return action is not None

    @property
    def command(self) -> str:
        return str(self.match["command"]["type"])

    @property
    def stage(self) -> str:
        return str(self.match["stage"])

    def seconds(self, key: str) -> float:
        return float(self.match[key].rstrip("s"))

    def color_of(self, name: str) -> str:
        return next(color for color in COLORS if self.match["teamState"][color]["name"] == name)

    def sheet(self, name: str) -> Json:
        sheet: Json = self.match["teamState"][self.color_of(name)]
        return sheet

    def is_verified(self, name: str) -> bool:
        link = self.links["teamState"][self.color_of(name)]
        return bool(link.get("connected") and link.get("connectionVerified"))
