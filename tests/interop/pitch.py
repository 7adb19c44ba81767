"""A league simulator: ER-Force's or grSim."""

import argparse
import socket
import subprocess
from pathlib import Path

from programs import Programs

PROTOS = Path(__file__).resolve().parents[2] / "schemas" / "proto"
CONTROL = ("127.0.0.1", 10300)
COLORS = {"YELLOW": 1, "BLUE": 2}
ROBOTS = 11


def is_listening() -> bool:
    tables = (Path("/proc/net", name) for name in ("udp", "udp6"))
    return any(f":{CONTROL[1]:04X} " in table.read_text() for table in tables if table.exists())


def start(programs: Programs, options: argparse.Namespace) -> None:
    if options.grsim:
        programs.start("simulator", options.grsim, "--headless")
    else:
        programs.start("simulator", options.erforce, "--realism", options.realism,
                       "--geometry", "2023" if options.division == "A" else "2023B")
    programs.wait_for("the simulator's control port", is_listening)
    for robot in range(6 if options.division == "B" else ROBOTS, ROBOTS):
        for color in COLORS:
            take_off(color, robot)


def send(moves: str) -> None:
    packet = subprocess.run(
        ["protoc-c", f"--proto_path={PROTOS}", "--encode=wire.SimulatorPacket",
         "simulator_control.proto"],
        input=f"moves {{ {moves} }}".encode(), stdout=subprocess.PIPE, check=True).stdout
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sender:
        sender.sendto(packet, CONTROL)


def put_ball(x: float, y: float) -> None:
    send(f"ball {{ x: {x} y: {y} z: 0 vx: 0 vy: 0 vz: 0 }}")


def take_off(color: str, robot: int) -> None:
    send(f"robots {{ robot {{ id: {robot} team: {COLORS[color]} }} present: false }}")


def put_on(color: str, robot: int, x: float, y: float) -> None:
    send(f"robots {{ robot {{ id: {robot} team: {COLORS[color]} }} x: {x} y: {y} heading: 0 "
         "present: true }")


def pin(color: str, robot: int, x: float, y: float) -> None:
    send(f"robots {{ robot {{ id: {robot} team: {COLORS[color]} }} x: {x} y: {y} held: true }}")
