"""Joins Dugout and the league's programs on a private loopback, plays, and reports."""

import argparse
import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Sequence

import figures
import pioneer
import pitch
import report
from controller import COLORS, Controller, Json
from official import Official
from programs import Failure, Programs, open_private_network
from rival import Rival
from teams import Team, config_of
from upsets import Upsets

NAMES = ("Home", "Away")
BUILT = Path(__file__).resolve().parents[2] / "build" / "bin" / "dugout"
MOST_FOULS = 2


def program(text: str) -> str:
    found = shutil.which(os.path.expanduser(text))
    if not found:
        raise argparse.ArgumentTypeError(f"{text} is not a program")
    return os.path.abspath(found)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("scripts/interop", description=__doc__,
                                     epilog="The exit status is 1 if a check fails.")
    simulator = parser.add_mutually_exclusive_group(required=True).add_argument
    simulator("--erforce", type=program, metavar="PATH", help="ER-Force's simulator-cli")
    simulator("--grsim", type=program, metavar="PATH", help="grSim")
    simulator("--amrisim", type=program, metavar="PATH", help="AMRISim, for an AmigoBot's tour")
    add = parser.add_argument
    add("--map", type=Path, metavar="FILE", help="of that tour (default: Dugout's own rooms)")
    add("--serial", action="store_true", help="tour over a pseudo-terminal, not TCP")
    add("--controller", type=program, metavar="PATH", help="ssl-game-controller, for a match")
    add("--autoref", type=program, metavar="PATH", help="ER-Force's autoref-cli, for a match")
    add("--rival", type=program, metavar="PATH", help="another team's program, to play against")
    add("--rival-name", default=NAMES[1], metavar="NAME", help="its name at the controller")
    add("--color", choices=("blue", "yellow"), default="blue", help="ours (default: blue)")
    add("--side", choices=("negative", "positive"), default="negative",
        help="ours in the first half (default: negative)")
    add("--warm-up", type=int, default=0, metavar="SECONDS", help="of play before the match")
    add("--drill", action="append", default=[], metavar="NAME",
        help="run this drill instead of a match; may be repeated")
    add("--runs", type=int, default=50, metavar="N", help="of each drill (default: 50)")
    add("--seed", type=int, default=1, metavar="N", help="of a drill's first run (default: 1)")
    add("--realism", default="RC2021", metavar="NAME", help="ER-Force's setting (default: RC2021)")
    add("--division", choices="AB", default="A", help="B needs --erforce (default: A)")
    add("--half", type=int, default=300, metavar="SECONDS", help="playing time (default: 300)")
    add("--radio-delay", type=float, default=0, metavar="SECONDS", help="added to every command")
    add("--radio-loss", type=float, default=0, metavar="SHARE", help="of commands and of replies")
    add("--upsets", action="store_true", help="change sides and colours, restart the controller, "
        "start a second one, and take a keeper away, all mid-match")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="a parameter of both teams")
    add("--dugout", type=program, default=str(BUILT), metavar="PATH", help="another build of it")
    add("--keep", type=Path, metavar="FOLDER", help="a new folder for logs and recordings")
    add("--json", action="store_true", help="report as JSON")
    options = parser.parse_args()
    bad_radio = options.radio_delay or options.radio_loss
    for wrong, why in (
            (not (options.drill or options.amrisim or (options.controller and options.autoref)),
             "a match needs --controller and --autoref"),
            (options.grsim and options.division != "A", "grSim starts with Division A's field"),
            (bad_radio and (options.upsets or options.drill),
             "a bad radio is for a match without --upsets"),
            (options.rival and (options.upsets or options.drill),
             "a rival is for a match without --upsets"),
            (options.radio_delay < 0 or not 0 <= options.radio_loss < 1,
             "--radio-delay is in seconds, and --radio-loss is a share, as in 0.2"),
            (options.half < 10, "--half is at least 10 seconds"),
            (options.keep and options.keep.exists(), f"{options.keep} exists: name a new folder")):
        if wrong:
            parser.error(why)
    return options


def run_drills(programs: Programs, options: argparse.Namespace) -> bool:
    words = [word for setting in options.set for word in ("--set", setting)]
    words += ["--json"] if options.json else []
    for name in options.drill:
        record = ["--record", str(programs.folder / f"{name}.dugout")] if options.keep else []
        if subprocess.run([options.dugout, "drill", name, "--outside", "--runs", str(options.runs),
                           "--seed", str(options.seed), "--config", config_of(options),
                           "--division", options.division, *words, *record]).returncode:
            return False
    return True


def share_played(controller: Controller, half_s: int) -> float:
    halves = controller.seconds("stageTimeElapsed") / half_s
    return (halves + (controller.stage == "NORMAL_SECOND_HALF")) / 2


def open_match(controller: Controller, options: argparse.Namespace,
               teams: Sequence[Team | Rival], colors: Sequence[str]) -> Official:
    controller.change("updateConfig", division=f"DIV_{options.division}", matchType="FRIENDLY")
    for team, color in zip(teams, colors):
        controller.change("updateTeamState", forTeam=color, teamName=team.name)
    controller.change("updateTeamState", forTeam=colors[0],
                      onPositiveHalf=options.side == "positive")
    controller.programs.wait_for("the autoref to register, and to send its tracking", lambda: (
        controller.listen(0.1) and controller.links["autoRefState"]
        and controller.links["trackers"]))
    return Official(controller, teams)


def warm_up(official: Official, span_s: int) -> None:
    """A Java program plays below its strength until its code has been compiled."""
    end = time.monotonic() + span_s
    while time.monotonic() < end or any(official.benches.values()):
        official.step()
    official.controller.send({"resetMatch": True})
    official.controller.changes.clear()


def play_match(programs: Programs, options: argparse.Namespace) -> Json:
    controller = Controller(programs, options.controller, options.half)
    colors = COLORS if options.color == "blue" else COLORS[::-1]
    home = Team(programs, options, NAMES[0], colors[0], controller.keys)
    away: Team | Rival = (
        Rival(programs, options.rival, options.rival_name, colors[1], home) if options.rival
        else Team(programs, options, NAMES[1], colors[1], controller.keys))
    controller.start()
    programs.start("autoref", options.autoref, "--vision-port", "10020")
    if options.warm_up:
        warm_up(open_match(controller, options, (home, away), colors), options.warm_up)
    official = open_match(controller, options, (home, away), colors)
    began_ns, meters = time.monotonic_ns(), (figures.Meter(home.pid), figures.Meter(away.pid))
    upsets = Upsets(official)
    if not options.rival:
        upsets.expect("both teams register, signed", upsets.are_verified, 10)
    while controller.stage != "POST_GAME":
        official.step()
        if options.upsets:
            upsets.step(share_played(controller, options.half))
    summary = report.summarise(controller, (home, away))
    costs = [meter.read() for meter in meters]
    programs.end_all()
    recording = max(home.folder.glob("*.dugout"))
    play = figures.play_of(options.dugout, recording, began_ns)
    summary["latency_ms"] = figures.latency_of(options.dugout, recording, began_ns)
    for team, cost, played in zip(summary["teams"].values(), costs, play):
        team.update(cost, **played)
    checks = {**upsets.results, "no helping hand": not official.hands}
    if options.upsets:
        checks["every upset was sprung"] = not upsets.due
    elif not options.rival:
        checks["under three counted fouls a team"] = all(
            team["fouls"] <= MOST_FOULS for team in summary["teams"].values())
    return {**summary, "hands": official.hands, "checks": checks}


def main() -> bool:
    options = parse_options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.ExitStack() as ending:
        open_private_network()
        folder = Path(options.keep or ending.enter_context(tempfile.TemporaryDirectory())).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        programs = Programs(folder)
        ending.callback(programs.end_all)
        if options.amrisim:
            result = pioneer.tour(programs, options)
            print(json.dumps(result) if options.json
                  else f"The tour took {result['time_s']} s.\n{report.describe_checks(result)}")
            return all(result["checks"].values())
        pitch.start(programs, options)
        if options.drill:
            return run_drills(programs, options)
        result = play_match(programs, options)
    print(json.dumps(result) if options.json else report.describe(result))
    return all(result["checks"].values())


if __name__ == "__main__":
    try:
        sys.exit(0 if main() else 1)
    except Failure as failure:
        sys.exit(f"interop: {failure}")
    except KeyboardInterrupt:
        sys.exit("interop: interrupted")
