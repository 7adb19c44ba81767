"""A tour in AMRISim, through the Pioneer backend. A relay between the two asks the simulator where
the robot really is, and watches for the stall that a touch causes. Dugout gets neither."""

import argparse
import json
import math
import os
import select
import socket
import struct
import subprocess
import time
import tty
from typing import Iterator

from controller import Json
from programs import Programs
from teams import SHIPPED

PORT = 8101
SET_POSE, SEND_TRUTH = 224, 237
TRUTH, STATUSES = 0x62, (0x32, 0x33)
PATIENCE_S = 900


class Relay:
    def __init__(self, programs: Programs, serial: bool) -> None:
        self.programs = programs
        self.robot = socket.socket()
        programs.wait_for("AMRISim's port", lambda: not self.robot.connect_ex(("127.0.0.1", PORT)))
        self.heard = b""
        self.statuses = self.stalls = 0
        self.place = (math.inf, math.inf)
        self.listener = None if serial else socket.create_server(("127.0.0.1", 0))
        if self.listener:
            self.setting = f"radio.address=127.0.0.1:{self.listener.getsockname()[1]}"
        else:
            self.ours, terminal = os.openpty()
            tty.setraw(terminal)
            self.setting = f"radio.device={os.ttyname(terminal)}"

    def meet_dugout(self) -> None:
        if self.listener:
            self.listener.settimeout(20)
            self.ours = self.listener.accept()[0].detach()

    def command(self, body: bytes) -> None:
        """The body has an even length."""
        checksum = sum(struct.unpack(f">{len(body) // 2}H", body)) & 0xffff
        self.robot.sendall(bytes([0xfa, 0xfb, len(body) + 2]) + body + struct.pack(">H", checksum))

    def put_home(self, itinerary: Json) -> None:
        """Left to itself, AMRISim takes the home's heading for radians."""
        x, y = (round(1000 * metres) for metres in itinerary["home"])
        degrees = round(math.degrees(itinerary["home_heading"]))
        self.command(struct.pack("<BBiii", SET_POSE, 0, x, y, degrees))
        self.command(struct.pack("<BBH", SEND_TRUTH, 0x3b, 2))

    def packets(self) -> Iterator[bytes]:
        while len(self.heard) > 2 and len(self.heard) >= (size := 3 + self.heard[2]):
            packet, self.heard = self.heard[:size], self.heard[size:]
            yield packet

    def step(self) -> None:
        self.programs.check()
        ready = select.select([self.ours, self.robot], [], [], 0.1)[0]
        if self.ours in ready:
            self.robot.sendall(os.read(self.ours, 4096))
        if self.robot in ready:
            self.heard += self.robot.recv(4096)
        for packet in self.packets():
            if packet[3] == TRUTH:
                x, y = struct.unpack_from("<ii", packet, 16)
                self.place = (x / 1000, y / 1000)
                continue
            os.write(self.ours, packet)
            if packet[3] in STATUSES:
                self.statuses += 1
                self.stalls += packet[15] & 1


def open_display(programs: Programs) -> str:
    """AMRISim wants one even when it is told to show nothing."""
    programs.start("display", "Xvfb", "-displayfd", "1", "-nolisten", "tcp")
    log = programs.folder / "display.log"

    def numbers() -> list[str]:
        return [line for line in log.read_text().splitlines() if line.isdigit()]
    programs.wait_for("Xvfb", lambda: bool(numbers()))
    return ":" + numbers()[0]


def tour(programs: Programs, options: argparse.Namespace) -> Json:
    rooms = str((options.map or SHIPPED.parent / "rooms.map").resolve())
    programs.start("simulator", "env", f"DISPLAY={open_display(programs)}",
                   f"AMRISIM={os.path.dirname(options.amrisim)}",
                   options.amrisim, "--no-gui", "--no-network-discovery", "--map", rooms,
                   "--robot", "amigo-sh:amigo")
    relay = Relay(programs, options.serial)
    instance = ["--instance", f"interop-{os.getpid()}"]
    settings = [relay.setting, f"onboard.map={rooms}", f"simulator.seed={options.seed}",
                "robot.max_spin=0.87",  # AMRISim's AmigoBot turns no faster.
                "telemetry.destinations=", f"recorder.folder={programs.folder}",
                f"recorder.enabled={bool(options.keep)}", *options.set]
    programs.start("dugout", options.dugout, "run", *instance, "--strategy", "tour",
                   "--config", str(SHIPPED / "amigobot.json"), "--practice",
                   *(word for setting in settings for word in ("--set", setting)))
    relay.meet_dugout()
    began = time.monotonic()
    ask = [options.dugout, "echo", "params", "--count", "1", *instance]
    programs.wait_for("Dugout", lambda: not subprocess.run(ask, capture_output=True).returncode)
    given = json.loads(subprocess.run(ask, stdout=subprocess.PIPE, check=True).stdout)
    while relay.statuses == 0 and time.monotonic() < began + 20:
        relay.step()
    relay.put_home(given["itinerary"])
    left = [goal["position"] for goal in given["itinerary"]["goals"]]
    near = 0.3 if given["params"]["onboard"]["knows_walls"] else 1
    while left and relay.statuses and not relay.stalls and time.monotonic() < began + PATIENCE_S:
        relay.step()
        left = left[math.dist(relay.place, left[0]) < near:]
    return {"time_s": round(time.monotonic() - began), "statuses": relay.statuses,
            "checks": {"the handshake": relay.statuses > 0, "every goal, in turn": not left,
                       "nothing touched": not relay.stalls}}
