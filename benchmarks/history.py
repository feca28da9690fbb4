"""Times the history and leaderboard routes of a server on SQLite that has stored many games.

    cargo build --release
    python benchmarks/history.py --games 1000 1000000

Each game is a copy of a real one, under a random id and with three players of its own. There is a
player for every ten games, and the one who asks has played a tenth of all the games, few of them
in public. A million games take about 5 GB of the temporary folder. Times are from sending a
request on loopback to having its whole answer, with the file in the system's cache.
"""

import argparse
import http.client
import json
import random
import shutil
import sqlite3
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SAMPLE = ROOT / "tests/serve/frozen/v1.sqlite"
FIRST_TIME = 1_767_225_600_000
REQUESTS = 200


@contextmanager
def serve(dizhu: str, folder: Path) -> Iterator[http.client.HTTPConnection]:
    options = ["--lang", "en", "--port", "0", "--no-api", "--people-per-address", "10000"]
    command = [dizhu, "serve", "--data", str(folder), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().split("http://")[1].strip()
            with closing(http.client.HTTPConnection(address)) as connection:
                yield connection
        finally:
            server.terminate()


def call(server: http.client.HTTPConnection, method: str, path: str, token: str = "") -> bytes:
    server.request(method, f"/tables/v1{path}", headers={"Authorization": f"Bearer {token}"})
    response = server.getresponse()
    body = response.read()
    if response.status != 200:
        raise SystemExit(f"{path}: {body.decode()}")
    return body


def sample_game() -> tuple[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        with closing(sqlite3.connect(shutil.copy(SAMPLE, folder))) as sample:
            select = "SELECT summary, record FROM games ORDER BY finished"
            summary, record = sample.execute(select).fetchone()
        return summary, record


def fill(file: Path, regular: str, games: int) -> list[str]:
    """Returns the ids of the games, oldest first."""
    chance = random.Random(1)
    players = [f"{chance.getrandbits(64):016X}" for _ in range(max(games // 10, 100))]
    ids = [f"{chance.getrandbits(64):016X}" for _ in range(games)]
    summary, record = sample_game()

    def appearances() -> Iterator[tuple[Any, ...]]:
        for number, game in enumerate(ids):
            seats = chance.sample(players, 3)
            if number % 10 == 0:
                seats[0] = regular
            # The regular's public games are the oldest, so a scan would pass all the others first.
            public = number < 300 or seats[0] != regular
            for seat, player in enumerate(seats):
                yield player, FIRST_TIME + number, game, seat, public

    with closing(sqlite3.connect(file)) as database, database:
        database.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -1000000")
        database.executemany(
            "INSERT INTO players (id, name, rating, created, games) VALUES (?, 'Guest', ?, 0, 30)",
            ((player, round(chance.gauss(1500, 100))) for player in players),
        )
        # The last place is the slowest to work out.
        update = "UPDATE players SET rating = 0, games = ? WHERE id = ?"
        database.execute(update, (games // 10, regular))
        database.executemany(
            "INSERT INTO games (id, finished, summary, record) VALUES (?, ?, ?, ?)",
            ((game, FIRST_TIME + number, summary, record) for number, game in enumerate(ids)),
        )
        database.executemany("INSERT INTO appearances VALUES (?, ?, ?, ?, ?)", appearances())
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA journal_mode = WAL")
    return ids


def measure(dizhu: str, games: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        file = Path(name, "dizhu.sqlite")
        with serve(dizhu, file.parent) as server:
            guest = json.loads(call(server, "POST", "/players"))
        regular, token = guest["player"]["id"], guest["token"]
        ids = fill(file, regular, games)
        anywhere = random.Random(2).choices(range(games), k=REQUESTS)
        routes = {
            "The newest page of a history": ["/me/games"],
            "Any page of it": [f"/me/games?before={FIRST_TIME + n}-0" for n in anywhere],
            "Its public games": [f"/players/{regular}/games"],
            "The last 500 results": ["/me/results"],
            "Any game": [f"/games/{ids[n]}" for n in anywhere],
            "The leaderboard": ["/leaderboard"],
            "A profile, with its rank": ["/me"],
        }
        began = time.perf_counter()
        with serve(dizhu, file.parent) as server:
            size, start = file.stat().st_size / 1e6, time.perf_counter() - began
            print(f"\n{games:,} games: {size:,.0f} MB, and the server starts in {start:.2f} s")
            for about, paths in routes.items():
                times = []
                for number in range(REQUESTS):
                    began = time.perf_counter()
                    call(server, "GET", paths[number % len(paths)], token)
                    times.append(1000 * (time.perf_counter() - began))
                median, slow = statistics.median(times), statistics.quantiles(times, n=100)[98]
                print(f"{about:32} median {median:6.2f} ms, 99th percentile {slow:6.2f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--dizhu", default=str(ROOT / "target/release/dizhu"))
    parser.add_argument("--games", type=int, nargs="+", default=[1000, 1_000_000])
    arguments = parser.parse_args()
    for games in arguments.games:
        measure(arguments.dizhu, games)


if __name__ == "__main__":
    main()
