"""What happened in a match, by the game controller's own record."""

from collections import Counter
from typing import Sequence

from controller import Controller, Json
from rival import Rival
from teams import Team


def team_report(controller: Controller, team: Team | Rival) -> Json:
    sheet = controller.sheet(team.name)
    return {"goals": sheet["goals"], "fouls": len(sheet["fouls"]),
            "foul_kinds": Counter(foul["causedByGameEvent"]["type"].lower()
                                  for foul in sheet["fouls"]),
            "doctor": team.complaints()}


def summarise(controller: Controller, teams: Sequence[Team | Rival]) -> Json:
    changes = controller.changes.values()
    events = (change["addGameEventChange"]["gameEvent"] for change in changes
              if "addGameEventChange" in change)
    commands = (change["newCommandChange"]["command"] for change in changes
                if "newCommandChange" in change)
    return {"teams": {team.name: team_report(controller, team) for team in teams},
            "commands": Counter(command["type"].lower() for command in commands),
            "events": Counter(event["type"].lower() for event in events)}


def tally(counts: dict[str, int]) -> str:
    return ", ".join(f"{name} {count}" for name, count in sorted(counts.items())) or "none"


def describe_checks(report: Json) -> str:
    return "\n".join(f"{'ok' if passed else 'FAILED':6} {what}"
                     for what, passed in report["checks"].items())


def describe(report: Json) -> str:
    lines = []
    for name, team in report["teams"].items():
        lines.append(f"{name}: {team['goals']} goals; counted fouls: {tally(team['foul_kinds'])}")
        lines += [f"  doctor: {complaint}" for complaint in team["doctor"]]
    lines += [f"Commands: {tally(report['commands'])}", f"Events: {tally(report['events'])}",
              f"Helping hands: {len(report['hands'])}", *(f"  {hand}" for hand in report["hands"])]
    return "\n".join([*lines, describe_checks(report)])
