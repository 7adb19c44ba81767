"""What the game controller does not count: shots, possession, and what each program cost."""

import csv
import os
import subprocess
import time
from pathlib import Path

from controller import Json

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


def play_of(dugout: str, recording: Path, since_ns: int) -> list[Json]:
    """Ours and then theirs, by our own tracking."""
    shots, held_s = [0, 0], [0.0, 0.0]
    with subprocess.Popen([dugout, "replay", recording, "--csv", "world"], text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as replay:
        rows = csv.reader(replay.stdout or [])
        names = next(rows)
        places = [names.index(name) for name in COLUMNS]
        before_s, kicks_before, due_s = since_ns / 1e9, "", None
        for row in rows:
            now_ns, us, phase, kicks, kicker, toucher, *numbers = (row[place] for place in places)
            now_s = int(now_ns) / 1e9
            if now_s < before_s:
                continue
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
