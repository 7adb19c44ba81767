"""A slow and lossy link between a team's radio and the simulator."""

import collections
import random
import select
import socket
import threading
import time


def relay(near: socket.socket, port: int, delay_s: float, loss: float) -> None:
    """Commands are delayed, and both they and the replies are lost."""
    far = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    chance = random.Random(port)
    held: collections.deque[tuple[float, bytes]] = collections.deque()
    team = None
    while True:
        wait_s = max(held[0][0] - time.monotonic(), 0) if held else None
        for ready in select.select([near, far], [], [], wait_s)[0]:
            packet, sender = ready.recvfrom(16384)
            team = sender if ready is near else team
            if chance.random() < loss:
                continue
            if ready is near:
                held.append((time.monotonic() + delay_s, packet))
            elif team:
                near.sendto(packet, team)
        while held and held[0][0] <= time.monotonic():
            far.sendto(held.popleft()[1], ("127.0.0.1", port))


def start(port: int, delay_s: float, loss: float) -> str:
    """Returns the address that stands in for the simulator's port."""
    near = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    near.bind(("127.0.0.1", 0))
    threading.Thread(target=relay, args=(near, port, delay_s, loss), daemon=True).start()
    return f"127.0.0.1:{near.getsockname()[1]}"
