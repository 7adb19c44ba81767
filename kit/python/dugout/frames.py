"""Dugout's frames as ctypes structures and enums, made from the library's own description."""
import ctypes
import enum
import json
import math
from pathlib import Path
from typing import Any, Iterator

library = ctypes.CDLL(str(Path(__file__).with_name("libbinding.so")))
library.kit_schema.restype = ctypes.c_char_p


class Vec2(ctypes.Structure):
    """A point or a vector. Any pair of numbers will do where one is wanted."""

    _fields_ = [("x", ctypes.c_float), ("y", ctypes.c_float)]
    x: float
    y: float

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y))

    def __add__(self, other: Any) -> "Vec2":
        x, y = other
        return Vec2(self.x + x, self.y + y)

    def __sub__(self, other: Any) -> "Vec2":
        x, y = other
        return Vec2(self.x - x, self.y - y)

    def __mul__(self, factor: float) -> "Vec2":
        return Vec2(self.x * factor, self.y * factor)

    def __abs__(self) -> float:
        return math.hypot(self.x, self.y)

    def __repr__(self) -> str:
        return f"Vec2({self.x:.4g}, {self.y:.4g})"


_PLAIN: dict[str, Any] = {
    "bool": ctypes.c_bool, "u32": ctypes.c_uint32, "u64": ctypes.c_uint64, "nanos": ctypes.c_int64,
    "f32": ctypes.c_float, "f64": ctypes.c_double, "vec2": Vec2, "enum": ctypes.c_uint32,
    "endpoint": ctypes.c_uint32 * 2,
}
_DESCRIBED = json.loads(library.kit_schema())["types"]
_made: dict[str, Any] = {}


def _members(described: dict[str, Any]) -> Iterator[tuple[int, str, Any]]:
    for member in described["members"]:
        ctype = _ctype(member["type"])
        if "count_offset" in member:
            yield member["count_offset"], member["name"] + "_count", ctypes.c_uint32
        if "capacity" in member:
            ctype = ctype * member["capacity"]
        yield member["offset"], member["name"], ctype
    yield described["size"], "", None


def _ctype(name: str) -> Any:
    described = _DESCRIBED[name]
    if described["kind"] == "text":
        return ctypes.c_char * described["size"]
    if described["kind"] != "record":
        return _PLAIN[described["kind"]]
    if name not in _made:
        fields: list[tuple[str, Any]] = []
        end = 0
        for offset, member, ctype in _members(described):
            if offset > end:
                fields.append((f"_spare_{end}", ctypes.c_uint8 * (offset - end)))
            if ctype:
                fields.append((member, ctype))
                end = offset + ctypes.sizeof(ctype)
        # With no slots, a misspelt member is refused, which ctypes would otherwise accept.
        _made[name] = type(name, (ctypes.Structure,), {"_fields_": fields, "__slots__": ()})
    return _made[name]


def frame_type(name: str) -> Any:
    """The structure or the enum of this name in docs/frames.md."""
    if name not in _DESCRIBED:
        raise AttributeError(f"Dugout has no type named {name!r}")
    if _DESCRIBED[name]["kind"] == "enum" and name not in _made:
        make_enum: Any = enum.IntEnum
        _made[name] = make_enum(name, _DESCRIBED[name]["labels"], start=0)
    return _made.get(name) or _ctype(name)
