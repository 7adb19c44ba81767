"""Matches in a row between the same two programs, under the league's game controller."""

import argparse
import sys
import time

import figures
import report
from controller import COLORS, Controller, Json
from official import Official
from programs import Programs
from rival import Rival
from teams import Team
from upsets import Upsets

NAMES = ("Home", "Away")
MOST_FOULS = 2


def share_played(controller: Controller, half_s: int) -> float:
    halves = controller.seconds("stageTimeElapsed") / half_s
    return (halves + (controller.stage == "NORMAL_SECOND_HALF")) / 2


def colors_of(options: argparse.Namespace) -> tuple[str, ...]:
    return COLORS if options.color == "blue" else COLORS[::-1]


def open_match(official: Official, options: argparse.Namespace, positive: bool) -> None:
    controller = official.controller
    if controller.stage != "NORMAL_FIRST_HALF_PRE":
        controller.send({"resetMatch": True})
    controller.changes.clear()
    official.hands = []
    controller.change("updateConfig", division=f"DIV_{options.division}", matchType="FRIENDLY")
    for team, color in zip(official.teams, colors_of(options)):
        controller.change("updateTeamState", forTeam=color, teamName=team.name)
    controller.change("updateTeamState", forTeam=colors_of(options)[0], onPositiveHalf=positive)
    controller.programs.wait_for("the autoref to register, and to send its tracking", lambda: (
        controller.listen(0.1) and controller.links["autoRefState"]
        and controller.links["trackers"]))


def warm_up(official: Official, options: argparse.Namespace, positive: bool) -> None:
    """A Java program plays below its strength until its code has been compiled, in play."""
    end = time.monotonic() + options.warm_up
    open_match(official, options, positive)
    while time.monotonic() < end or official.controller.stage == "NORMAL_FIRST_HALF_PRE":
        if official.controller.stage == "POST_GAME":
            open_match(official, options, positive)
        official.step()


def play(official: Official, options: argparse.Namespace) -> Json:
    controller = official.controller
    began_ns, meters = time.monotonic_ns(), [figures.Meter(team.pid) for team in official.teams]
    upsets = Upsets(official)
    if not options.rival:
        upsets.expect("both teams register, signed", upsets.are_verified, 10)
    while controller.stage != "POST_GAME":
        official.step()
        if options.upsets:
            upsets.step(share_played(controller, options.half))
    summary = report.summarise(controller, official.teams)
    for team, meter in zip(summary["teams"].values(), meters):
        team.update(meter.read())
    checks = {**upsets.results, "no helping hand": not official.hands}
    if options.upsets:
        checks["every upset was sprung"] = not upsets.due
    elif not options.rival:
        checks["under three counted fouls a team"] = all(
            team["fouls"] <= MOST_FOULS for team in summary["teams"].values())
    return {**summary, "hands": official.hands, "checks": checks,
            "span_ns": [began_ns, time.monotonic_ns()]}


def play_matches(programs: Programs, options: argparse.Namespace) -> list[Json]:
    controller = Controller(programs, options.controller, options.half)
    ours, theirs = colors_of(options)
    home = Team(programs, options, NAMES[0], ours, controller.keys)
    away: Team | Rival = (
        Rival(programs, options.rival, options.rival_name, theirs, home) if options.rival
        else Team(programs, options, NAMES[1], theirs, controller.keys))
    controller.start()
    programs.start("autoref", options.autoref, "--vision-port", "10020")
    official = Official(controller, (home, away))
    positive = options.side == "positive"
    if options.warm_up:
        warm_up(official, options, positive)
    results = []
    for number in range(options.matches):
        open_match(official, options, positive != bool(number % 2))
        results.append(play(official, options))
        print(f"Match {number + 1}:", " : ".join(
            str(team["goals"]) for team in results[-1]["teams"].values()), file=sys.stderr)
    programs.end_all()
    figures.add_to(results, options.dugout, max(home.folder.glob("*.dugout")))
    return results
