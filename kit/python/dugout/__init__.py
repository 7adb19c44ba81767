"""Write a strategy for Dugout. docs/strategies.md is the tutorial.

Every type of docs/frames.md is an attribute of this module, such as Skill, Phase and WorldFrame.
"""
import ctypes
import io
import os
import sys
from typing import Any, Callable, Iterable, NoReturn

from .frames import Vec2, frame_type, library

__all__ = ["Intercept", "Turn", "Vec2", "present", "run"]

Point = Iterable[float]


def __getattr__(name: str) -> Any:
    return frame_type(name)


class Intercept(ctypes.Structure):
    """Where and when a robot can first meet the ball."""

    _fields_ = [("point", Vec2), ("time_s", ctypes.c_float)]
    point: Vec2
    time_s: float


class _Limits(ctypes.Structure):
    _fields_ = [("speed", ctypes.c_float), ("acceleration", ctypes.c_float)]


def _pointer(name: str) -> Any:
    return ctypes.POINTER(frame_type(name))


class _Input(ctypes.Structure):
    _fields_ = [("world", _pointer("WorldFrame")), ("progress", _pointer("ProgressFrame")),
                ("settings", _pointer("ParamsFrame")), ("debug", ctypes.c_void_p)]


def _declare(name: str, result: Any, *arguments: Any) -> None:
    function = getattr(library, name)
    function.restype = result
    function.argtypes = arguments


_BallState = frame_type("BallState")
_Intent = frame_type("Intent")
_declare("kit_next", ctypes.POINTER(_Input))
_declare("kit_intents", _pointer("IntentFrame"))
_declare("kit_limits", _Limits)
_declare("time_to_reach", ctypes.c_float, _pointer("RobotState"), Vec2, _Limits)
_declare("intercept_earliest", Intercept, _pointer("WorldFrame"), _pointer("RobotState"), _Limits)
_declare("ball_after", _BallState, _BallState, _pointer("BallModel"), ctypes.c_float)
_declare("debug_line", None, ctypes.c_void_p, ctypes.c_char_p, Vec2, Vec2)
_declare("debug_circle", None, ctypes.c_void_p, ctypes.c_char_p, Vec2, ctypes.c_float)
_declare("debug_value", None, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_float)
_declare("debug_reason", None, ctypes.c_void_p, ctypes.c_uint32, ctypes.c_char_p)


def present(slots: Iterable[Any]) -> dict[int, Any]:
    """The robots of world.ours, world.theirs or progress.robots that are there, by id."""
    return {id: slot for id, slot in enumerate(slots) if slot.present}


class Turn:
    """One world frame, and the intents that answer it. Its frames are copies, and may be kept."""

    def __init__(self, given: Any, intents: Any) -> None:
        self.world, self.progress, settings = (
            type(frame.contents).from_buffer_copy(frame.contents)
            for frame in (given.world, given.progress, given.settings))
        self.params = settings.params
        self._intents = intents
        self._debug = given.debug
        self._limits = library.kit_limits()

    def order(self, id: int, skill: int, target: Point = (0, 0), role: int = 0) -> Any:
        """Gives a robot its intent, and returns that for setting its other members."""
        if not 0 <= id < len(self._intents):
            raise IndexError(f"there is no robot {id}")
        self._intents[id] = _Intent(present=True, skill=skill, target=Vec2(*target), role=role)
        return self._intents[id]

    def time_to_reach(self, robot: Any, point: Point) -> float:
        """Seconds until the robot can be at rest on the point, on an empty field."""
        return float(library.time_to_reach(robot.state, Vec2(*point), self._limits))

    def intercept(self, robot: Any) -> Intercept:
        meet: Intercept = library.intercept_earliest(self.world, robot.state, self._limits)
        return meet

    def ball_after(self, time_s: float) -> Any:
        """The BallState this much later, if nothing touches the ball."""
        return library.ball_after(self.world.ball.state, self.world.ball_model, time_s)

    def line(self, layer: str, start: Point, end: Point) -> None:
        library.debug_line(self._debug, layer.encode(), Vec2(*start), Vec2(*end))

    def circle(self, layer: str, centre: Point, radius: float) -> None:
        library.debug_circle(self._debug, layer.encode(), Vec2(*centre), radius)

    def value(self, name: str, number: float) -> None:
        library.debug_value(self._debug, name.encode(), number)

    def reason(self, id: int, text: str) -> None:
        library.debug_reason(self._debug, id, text.encode())


def run(decide: Callable[[Turn], None]) -> NoReturn:
    """Calls `decide` for each world frame. An exception ends the process, as a crash does."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The log is no terminal, so lines would be held back, and lost at a kill.
        sys.stdout.reconfigure(line_buffering=True)
    argv = (ctypes.c_char_p * (len(sys.argv) + 1))(*map(os.fsencode, sys.argv))
    library.kit_open(len(sys.argv), argv)
    while given := library.kit_next():
        decide(Turn(given.contents, library.kit_intents().contents.robots))
        library.kit_publish()
    sys.exit(library.kit_close())
