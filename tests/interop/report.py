"""What happened in a match, by the game controller's own record."""

from collections import Counter
from typing import Sequence

from controller import Controller, Json
from rival import Rival
from teams import Team


def events_of(controller: Controller) -> list[Json]:
    return [change["addGameEventChange"]["gameEvent"] for change in controller.changes.values()
            if "addGameEventChange" in change]


def color_of(event: Json) -> str:
    return next((str(part.get("byTeam")) for part in event.values() if isinstance(part, dict)), "")


def team_report(controller: Controller, team: Team | Rival) -> Json:
    sheet = controller.sheet(team.name)
    color = controller.color_of(team.name)
    return {"goals": sheet["goals"], "fouls": len(sheet["fouls"]),
            "foul_kinds": Counter(foul["causedByGameEvent"]["type"].lower()
                                  for foul in sheet["fouls"]),
            "placements": [sum(event["type"] == kind and color_of(event) == color
                               for event in events_of(controller))
                           for kind in ("PLACEMENT_SUCCEEDED", "PLACEMENT_FAILED")],
            "doctor": team.complaints()}


def summarise(controller: Controller, teams: Sequence[Team | Rival]) -> Json:
    changes = controller.changes.values()
    commands = (change["newCommandChange"]["command"] for change in changes
                if "newCommandChange" in change)
    return {"teams": {team.name: team_report(controller, team) for team in teams},
            "commands": Counter(command["type"].lower() for command in commands),
            "events": Counter(event["type"].lower() for event in events_of(controller))}


def tally(counts: dict[str, int]) -> str:
    return ", ".join(f"{name} {count}" for name, count in sorted(counts.items())) or "none"


def describe_checks(report: Json) -> str:
    return "\n".join(f"{'ok' if passed else 'FAILED':6} {what}"
                     for what, passed in report["checks"].items())


def describe(report: Json) -> str:
    lines = []
    for name, team in report["teams"].items():
        lines.append(f"{name}: {team['goals']} goals; counted fouls: {tally(team['foul_kinds'])}")
        lines.append("  {shots} shots, {possession:.0%} possession, {placements[0]} placements and "
                     "{placements[1]} failed; {cores} cores, {memory_mb} MB".format(**team))
        lines += [f"  doctor: {complaint}" for complaint in team["doctor"]]
    lines += ["Our camera packet to command: median {} ms, p99 {} ms".format(*report["latency_ms"]),
              f"Commands: {tally(report['commands'])}", f"Events: {tally(report['events'])}",
              f"Helping hands: {len(report['hands'])}", *(f"  {hand}" for hand in report["hands"])]
    return "\n".join([*lines, describe_checks(report)])
