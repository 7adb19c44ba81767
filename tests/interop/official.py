"""What people do at a real match: accept goals, change halves, put the ball down for kick-offs
and penalties, and lift robots off and on at the touch line. Anything more is a helping hand,
and is reported."""

import time
from typing import Sequence

import pitch
from controller import Controller, Json
from rival import Rival
from teams import Team

STALL_S = 45
RADIUS = 0.09
HALVES = ("NORMAL_FIRST_HALF", "NORMAL_SECOND_HALF")


class Official:
    def __init__(self, controller: Controller, teams: Sequence[Team | Rival]) -> None:
        self.controller = controller
        self.teams = teams
        self.benches: dict[str, list[int]] = {"BLUE": [], "YELLOW": []}
        self.hands: list[str] = []
        self.state: Json = {}
        self.since = time.monotonic()
        self.put_at = 0.0
        self.handlers_are_quick = True

    def lend_a_hand(self, why: str) -> None:
        elapsed_s = self.controller.seconds("stageTimeElapsed")
        self.hands.append(f"{self.controller.stage} {elapsed_s:.0f} s: {why}")
        self.since = time.monotonic()

    def put_ball(self) -> None:
        spot = self.controller.match.get("placementPos") or {"x": 0, "y": 0}
        pitch.put_ball(spot["x"], spot["y"])
        self.put_at = time.monotonic()

    def in_halt(self) -> None:
        controller = self.controller
        goal = controller.action("ACCEPT_GOAL")
        if goal and not goal["continuationIssues"]:
            controller.press("ACCEPT_GOAL")
        elif time.monotonic() - self.since > 1:
            controller.press("RESUME_FROM_HALT")

    def in_stop(self) -> None:
        controller = self.controller
        next_command = (controller.match.get("nextCommand") or {}).get("type")
        hints = [hint["message"] for hint in controller.links["continueHints"]]
        if not next_command:
            controller.press("FORCE_START")
            self.lend_a_hand("no command was next")
        elif time.monotonic() - self.put_at < 5:
            pass  # The ball was just put down, and may have landed on a robot.
        elif next_command in ("KICKOFF", "PENALTY"):
            self.put_ball()
        elif any("place the ball" in hint for hint in hints):
            self.put_ball()
            self.lend_a_hand("neither team placed the ball")

    def handle_robots(self, team: Team | Rival) -> None:
        """A robot is lifted only at the touch line near the halfway line."""
        color = self.controller.color_of(team.name)
        bench = self.benches[color]
        off = self.controller.match["maxBotsPerTeam"] - self.controller.sheet(team.name)[
            "maxAllowedBots"]
        robots, world = team.robots() if off != len(bench) else ([], {})
        for robot in robots:
            (x, y), touch_line = robot["state"]["position"], world["field"]["half_size"][1] - RADIUS
            if off > len(bench) and abs(x) < 1 and abs(y) > touch_line and robot["id"] not in bench:
                bench.append(robot["id"])
                pitch.take_off(color, robot["id"])
        if world and off < len(bench):
            pitch.put_on(color, bench.pop(), 0.5 if color == "BLUE" else -0.5,
                         world["field"]["half_size"][1] + 0.1)

    def end_stall(self) -> None:
        issues = [issue for action in self.controller.links["continueActions"]
                  for issue in action["continuationIssues"]]
        self.lend_a_hand(f"stalled in {self.controller.command}: {'; '.join(issues)}")
        self.put_ball()
        self.controller.give("FORCE_START")

    def is_decided(self) -> bool:
        """The rules end a match once a team has ten goals, and leads by two."""
        sheets = self.controller.match["teamState"].values()
        behind, ahead = sorted(sheet["goals"] for sheet in sheets)
        return bool(ahead >= 10 and ahead - behind >= 2)

    def step(self) -> None:
        """Looks for a moment, and does what is due."""
        controller = self.controller
        controller.programs.check()
        controller.listen(0.2)
        if controller.match["gameState"] != self.state:
            self.state = controller.match["gameState"]
            self.since = time.monotonic()
            self.put_at = 0.0
        for team in self.teams if self.handlers_are_quick else []:
            self.handle_robots(team)
        time_is_up = controller.stage in HALVES and controller.seconds("stageTimeLeft") < 0
        if controller.stage in HALVES and self.is_decided():
            controller.change("changeStage", newStage="POST_GAME")
        elif time_is_up and not controller.action("ACCEPT_GOAL"):
            controller.change("changeStage", newStage="NORMAL_HALF_TIME"
                              if controller.stage == HALVES[0] else "POST_GAME")
        elif controller.stage == "NORMAL_HALF_TIME":
            controller.press("NEXT_STAGE")
        elif controller.command == "HALT":
            self.in_halt()
        elif self.state["type"] != "RUNNING" and time.monotonic() - self.since > STALL_S:
            self.end_stall()
        elif controller.command == "STOP" and time.monotonic() - self.since > 1:
            self.in_stop()
