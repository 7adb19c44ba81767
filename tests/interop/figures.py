"""What the game controller does not count: shots, possession, and what each program cost."""

import csv
import itertools
import os
import statistics
import subprocess
import time
from pathlib import Path
from typing import Iterator, Sequence

from controller import Json

Rows = Iterator[list[str]]
# A kick's way is judged this long after it.
SETTLING_S = 0.1
COLUMNS = ("stamp.now_ns", "view.team", "game.phase", "game.kicks", "game.last_kick.team",
           "game.last_touch.team", "ball.state.position.x", "ball.state.position.y",
           "ball.state.velocity.x", "ball.state.velocity.y", "field.half_size.x",
           "field.goal_half_width", "ball_model.roll_deceleration")


def is_on_target(end: int, x: float, y: float, vx: float, vy: float, line: float, post: float,
                 braking: float) -> bool:
    time_s = (end * line - x) / vx if end * vx > 0 else -1
    return time_s >= 0 and abs(y + vy * time_s) < post and braking * time_s < abs(vx + 1j * vy) / 2


def rows_of(dugout: str, recording: Path, ring: str, columns: Sequence[str],
            matches: list[Json]) -> Iterator[tuple[Json, Rows]]:
    """Each match with its own rows, whose first column is the frame's time."""
    with subprocess.Popen([dugout, "replay", recording, "--csv", ring], text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as replay:
        table = csv.reader(replay.stdout or [])
        names = next(table)
        places = [names.index(name) for name in columns]
        rows = ([row[place] for place in places] for row in table)
        for match in matches:
            began_ns, ended_ns = match["span_ns"]
            yield match, (row for row in itertools.takewhile(
                lambda row: int(row[0]) < ended_ns, rows) if int(row[0]) >= began_ns)


def latency_of(rows: Rows) -> list[float]:
    """From a camera packet to the first commands that rest on it: median and p99, in ms."""
    first: dict[str, int] = {}
    for now_ns, arrival_ns in rows:
        first.setdefault(arrival_ns, int(now_ns) - int(arrival_ns))
    percentiles = statistics.quantiles(first.values(), n=100)
    return [round(percentiles[share - 1] / 1e6, 2) for share in (50, 99)]


def play_of(rows: Rows, since_ns: int) -> list[Json]:
    """Ours and then theirs, by our own tracking."""
    shots, held_s = [0, 0], [0.0, 0.0]
    before_s, kicks_before, due_s = since_ns / 1e9, "", None
    for now_ns, us, phase, kicks, kicker, toucher, *numbers in rows:
        now_s = int(now_ns) / 1e9
        due_s = now_s + SETTLING_S if kicks_before and kicks != kicks_before else due_s
        if phase == "play":
            held_s[toucher != us] += now_s - before_s
        if due_s and now_s > due_s:
            due_s = None
            shots[kicker != us] += phase == "play" and is_on_target(
                1 if kicker == us else -1, *map(float, numbers))
        before_s, kicks_before = now_s, kicks
    return [{"shots": shots[side], "possession": round(held_s[side] / (sum(held_s) or 1), 2)}
            for side in (0, 1)]


def add_to(matches: list[Json], dugout: str, recording: Path) -> None:
    """Adds what our recording shows to the report of each match."""
    times = ("stamp.now_ns", "stamp.arrival_ns")
    for match, rows in rows_of(dugout, recording, "commands", times, matches):
        match["latency_ms"] = latency_of(rows)
    for match, rows in rows_of(dugout, recording, "world", COLUMNS, matches):
        for team, play in zip(match["teams"].values(), play_of(rows, match["span_ns"][0])):
            team.update(play)


class Meter:
    """A program and its children, from now on."""

    def __init__(self, pid: int) -> None:
        self.pid = pid
        self.began = time.monotonic()
        self.ticks = self.ticks_now()

    def family(self) -> list[Path]:
        children = Path(f"/proc/{self.pid}/task/{self.pid}/children").read_text().split()
        return [Path("/proc", pid) for pid in (str(self.pid), *children)]

    def ticks_now(self) -> int:
        return sum(int(ticks) for process in self.family()
                   for ticks in (process / "stat").read_text().rpartition(")")[2].split()[11:15])

    def read(self) -> Json:
        busy_s = (self.ticks_now() - self.ticks) / os.sysconf("SC_CLK_TCK")
        kilobytes = sum(int(line.split()[1]) for process in self.family()
                        for line in (process / "smaps_rollup").read_text().splitlines()
                        if line.startswith("Pss:"))
        return {"cores": round(busy_s / (time.monotonic() - self.began), 2),
                "memory_mb": round(kilobytes / 1024)}
