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
from pathlib import Path

import pioneer
import pitch
import report
from matches import NAMES, play_matches
from programs import Failure, Programs, open_private_network
from teams import config_of

BUILT = Path(__file__).resolve().parents[2] / "build" / "bin" / "dugout"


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
    add("--matches", type=int, default=1, metavar="N",
        help="in a row, each begun on the other side (default: 1)")
    add("--warm-up", type=int, default=0, metavar="SECONDS", help="of play before the first")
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
            (options.matches < 1 or options.upsets and options.matches > 1,
             "--matches is at least 1, and just 1 with --upsets"),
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
        results = play_matches(programs, options)
    print("\n".join(map(json.dumps, results)) if options.json
          else "\n\n".join(map(report.describe, results)))
    return all(all(result["checks"].values()) for result in results)


if __name__ == "__main__":
    try:
        sys.exit(0 if main() else 1)
    except Failure as failure:
        sys.exit(f"interop: {failure}")
    except KeyboardInterrupt:
        sys.exit("interop: interrupted")
