"""What can happen in the middle of a match. Each is judged by the game controller."""

import itertools
import time
from typing import Callable

import pitch
from official import Official
from teams import Team


class Upsets:
    def __init__(self, official: Official) -> None:
        self.official = official
        self.controller = official.controller
        self.teams = [team for team in official.teams if isinstance(team, Team)]
        self.due = [self.change_sides, self.change_colors, self.restart_controller,
                    self.change_sides, self.add_controller, self.lose_keeper, self.show_card,
                    self.break_robot]
        self.count = len(self.due)
        self.results: dict[str, bool] = {}

    def step(self, share_played: float) -> None:
        """Springs the next one, if its share of the match has been played."""
        if (self.due and self.controller.match["gameState"]["type"] == "RUNNING"
                and share_played * (self.count + 1) > self.count + 1 - len(self.due)):
            self.due.pop(0)()

    def expect(self, what: str, done: Callable[[], bool], patience_s: float = 40) -> None:
        deadline = time.monotonic() + patience_s
        while not (happened := done()) and time.monotonic() < deadline:
            self.official.step()
        self.results[what] = happened

    def are_verified(self) -> bool:
        return all(self.controller.is_verified(team.name) for team in self.teams)

    def is_playing(self) -> bool:
        """The controller's own state changes only when a restart's time is up."""
        return bool(self.teams[0].ring("world")["game"]["phase"] == "play")

    def kick_off(self) -> None:
        """The controller starts a kick-off only once every robot is in its own half."""
        controller = self.controller
        name = self.teams[0].name
        controller.change("setBallPlacementPos", pos={"x": 0, "y": 0})
        pitch.put_ball(0, 0)
        controller.listen(1)
        controller.give("STOP")
        controller.listen(4)
        controller.give("KICKOFF", controller.color_of(name))
        half = "positive" if controller.sheet(name)["onPositiveHalf"] else "negative"
        self.expect(f"{name} kicks off as {controller.color_of(name).lower()}, from the {half} "
                    "half, with both teams registered",
                    lambda: controller.command == "NORMAL_START" and self.is_playing()
                    and self.are_verified())

    def change_sides(self) -> None:
        self.controller.give("HALT")
        self.controller.listen(2)
        self.controller.change(
            "updateTeamState", forTeam="BLUE",
            onPositiveHalf=not self.controller.match["teamState"]["BLUE"]["onPositiveHalf"])
        self.kick_off()

    def change_colors(self) -> None:
        self.controller.give("HALT")
        self.controller.listen(2)
        self.controller.change("switchColors")
        self.kick_off()

    def restart_controller(self) -> None:
        self.controller.stop()
        time.sleep(4)
        self.results["the robots halt while the controller is away"] = all(
            robot["gate"] == "halt" for team in self.teams
            for robot in team.ring("commands")["robots"])
        self.controller.start()
        self.expect("both teams register with the restarted controller, signed", self.are_verified)
        self.expect("play goes on after the restart", self.is_playing)

    def add_controller(self) -> None:
        """A second one starts in HALT, with teams of its own."""
        programs = self.controller.programs
        ports = ("address", "autorefAddress", "teamAddress", "remoteControlAddress")
        programs.start("stranger", self.controller.path, *(
            word for i, port in enumerate(ports) for word in (f"-{port}", f"127.0.0.1:{8090 + i}")))
        self.controller.listen(1)
        self.results["a second controller is noticed, and not followed"] = all(
            any("second sender" in complaint for complaint in team.complaints())
            and team.ring("referee")["blue"]["name"] != "Unknown" for team in self.teams)
        programs.end("stranger")

    def lose_keeper(self) -> None:
        name = self.teams[0].name
        color, keeper = self.controller.color_of(name), self.controller.sheet(name)["goalkeeper"]
        pitch.take_off(color, keeper)
        self.expect("a lost keeper is replaced by a signed request",
                    lambda: bool(self.controller.sheet(name)["goalkeeper"] != keeper), 90)
        pitch.put_on(color, keeper, 0, 2.9)

    def show_card(self) -> None:
        ours, theirs = (self.controller.color_of(team.name) for team in self.teams)
        self.official.handlers_are_quick = False
        self.teams[0].ask("set", "referee.advantage", "always")
        self.controller.change("addYellowCard", forTeam=theirs)
        self.expect("advantage is chosen against a team with a robot too many", lambda: bool(
            self.controller.links["teamState"][ours]["advantageChoice"]["choice"] == "CONTINUE"))
        self.official.handlers_are_quick = True

    def break_robot(self) -> None:
        """The simulator holds it in place, as if its motors had failed."""
        name = self.teams[1].name
        color, before = self.controller.color_of(name), self.controller.sheet(name)
        away = (before["goalkeeper"], *self.official.benches[color])
        robot = next(i for i in itertools.count() if i not in away)
        pitch.pin(color, robot, 1, 1)
        left = "botSubstitutionsLeft"
        self.expect("a substitution is asked for and granted when a robot stops moving",
                    lambda: bool(self.controller.sheet(name)[left] < before[left]), 90)
        pitch.put_on(color, robot, 1, 1)
