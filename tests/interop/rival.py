"""Another team's software. Its program is given `--team blue` or `--team yellow`, and must use the
league's usual addresses, with vision on port 10020."""

from controller import Json
from programs import Programs
from teams import Team


class Rival:
    def __init__(self, programs: Programs, path: str, name: str, color: str, us: Team) -> None:
        self.name = name
        self.us = us
        programs.start("rival", path, "--team", color.lower())
        self.pid = programs.running["rival"].pid

    def robots(self) -> tuple[list[Json], Json]:
        world = self.us.ring("world")
        return world.get("theirs", []), world

    def complaints(self) -> list[str]:
        return []
