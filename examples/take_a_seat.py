"""Take a seat at a dizhu server and play one game. Needs `pip install websockets`.

python take_a_seat.py http://127.0.0.1:1991            against two bots
python take_a_seat.py http://127.0.0.1:1991 K7M2QX9D   in somebody's room
"""

import json
import sys
from typing import Any
from urllib.request import Request, urlopen

from websockets.sync.client import connect

base = sys.argv[1].rstrip("/") + "/tables/v1"


def post(path: str, body: object, token: str = "") -> Any:
    headers = {"Authorization": f"Bearer {token}"}
    with urlopen(Request(base + path, json.dumps(body).encode(), headers)) as response:
        return json.load(response)


token = post("/players", {"name": "Example"})["token"]
room = sys.argv[2] if len(sys.argv) > 2 else post("/rooms", {"bots": ["easy"] * 2}, token)["code"]

with connect(base.replace("http", "ws", 1) + "/socket") as socket:
    socket.send(json.dumps({"type": "hello", "token": token, "room": room, "sit": True}))
    socket.send(json.dumps({"type": "ready", "ready": True}))
    answered = None
    for frame in socket:
        message = json.loads(frame)
        if message["type"] in ("error", "bye"):
            sys.exit(message["message"])
        if message["type"] != "state":
            continue
        game, me = message["game"], message["me"]
        if {"type": "over"} in message["events"] and game["result"]["winner"]:
            print("score:", game["result"]["seats"][me["seat"]]["score"])
            socket.send(json.dumps({"type": "leave"}))
            break
        if me["actions"] and game["turn"]["number"] != answered:
            answered = game["turn"]["number"]
            # The whole strategy: shed as many cards as possible.
            action = max(me["actions"], key=lambda action: len(action.get("cards", [])))
            print(action.get("ranks", action))
            socket.send(json.dumps({"type": "act", "turn": answered, "action": action}))
