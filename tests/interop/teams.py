"""A whole Dugout stack, with a signing key that the game controller trusts."""

import argparse
import json
import os
import subprocess
from pathlib import Path

import bad_radio
from controller import Json
from programs import Programs

SHIPPED = Path(__file__).resolve().parents[2] / "deploy" / "configs"
CONTROL_PORTS = {"BLUE": 10301, "YELLOW": 10302}


def config_of(options: argparse.Namespace) -> str:
    erforce = "erforce-rc2021.json" if options.realism == "RC2021" else "erforce.json"
    return str(SHIPPED / ("grsim.json" if options.grsim else erforce))


class Team:
    def __init__(self, programs: Programs, options: argparse.Namespace, name: str, color: str,
                 trusted_keys: Path) -> None:
        self.name = name
        self.dugout = options.dugout
        self.folder = programs.folder / name
        self.instance = f"interop-{os.getpid()}-{name.lower()}"
        key = programs.folder / f"{name}.key.pem"
        subprocess.run(["openssl", "genrsa", "-out", key, "2048"], check=True, capture_output=True)
        subprocess.run(["openssl", "rsa", "-in", key, "-pubout", "-out",
                        trusted_keys / f"{name}.pub.pem"], check=True, capture_output=True)
        settings = [f"team.name={name}", f"team.color={color}", f"team.key={key}",
                    "telemetry.destinations=", f"recorder.folder={self.folder}",
                    *options.set]
        if options.radio_delay or options.radio_loss:
            relay = bad_radio.start(CONTROL_PORTS[color], options.radio_delay, options.radio_loss)
            settings.append(f"radio.address={relay}")
        programs.start(name, self.dugout, "run", "--instance", self.instance,
                       "--config", config_of(options),
                       *(word for setting in settings for word in ("--set", setting)))
        self.pid = programs.running[name].pid

    def ask(self, *words: str) -> Json:
        said = subprocess.run([self.dugout, *words, "--instance", self.instance],
                              capture_output=True).stdout
        answer: Json = json.loads(said if said.startswith(b"{") else "{}")
        return answer

    def ring(self, name: str) -> Json:
        return self.ask("echo", name, "--count", "1")

    def robots(self) -> tuple[list[Json], Json]:
        """Its robots, and the world that shows them."""
        world = self.ring("world")
        return world.get("ours", []), world

    def complaints(self) -> list[str]:
        """What `dugout doctor` finds wrong."""
        return [f"{each['subject']}: {each['finding']}"
                for each in self.ask("doctor", "--json").get("findings", [])
                if each["level"] != "ok"]
