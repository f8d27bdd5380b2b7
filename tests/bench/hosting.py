"""100 tables of four people, who make a move a second at each table, with the host in a process of its own.

The moves are those of greedy games. A move's time runs from its sending until the last of the four seats has
its view. The first run has tables at every stage of the game, and the others at its start and at its end.
"""

import asyncio
import json
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

import psutil
from websockets.asyncio.client import connect

import kfdsl
from kfdsl.host.serving import Address, serving
from kfdsl.render import Art
from kfdsl.runner.recording import new_record
from kfdsl.table.opening import open_sitting
from tests.host.clients import host_command

TABLES, GAMES = 100, 20
SECONDS, SECONDS_AT_EACH_END = 30, 10
MOST_MS = 200
MOST_LATE_TO_EARLY = 1.1  # the tenth is for noise
PATIENCE = 120


class Result(NamedTuple):
    delays_ms: list[float]
    seconds: float
    cpu_ms_a_move: float
    megabytes: float


def greedy_game(rules, seed):
    runner = open_sitting(new_record(rules, ["Ann", "Bob", "Cleo", "Dan"], ["greedy"] * 4, seed, [])).runner
    runner.play_bots()
    runner.assign_seats(["human"] * 4)
    return runner


async def seated(stack, links):
    sockets = []
    for link in links:
        address, _, key = link.partition("#")
        socket = await stack.enter_async_context(connect(f"ws{address[4:]}socket", proxy=None))
        await socket.send(json.dumps({"key": key}))
        assert "welcome" in json.loads(await socket.recv()) and "view" in json.loads(await socket.recv())
        sockets.append(socket)
    return sockets


async def make_move(sockets, game, number):
    """Its time in milliseconds. As a page's would be, the move is first tried for a warning."""
    seat, move = game.scenes[number + 1].seat, game.scenes[number + 1].move.text
    began = time.perf_counter()
    for despite_warning in (False, True):
        request = {"id": 1, "do": "play", "decision": number, "move": move}
        await sockets[seat].send(json.dumps(request | {"despite_warning": despite_warning}))
        if "warning" not in (own := json.loads(await sockets[seat].recv())).get("answer", {}):
            break
    assert "view" in own, own
    others = [await socket.recv() for socket in sockets if socket is not sockets[seat]]
    delay = time.perf_counter() - began
    assert all(message["view"]["steps"] == number + 1 for message in (own, *map(json.loads, others)))
    assert json.loads(await sockets[seat].recv()) == {"id": 1, "answer": {}}
    return 1000 * delay


async def play(sockets, game, first, moves, start):
    delays = []
    for index in range(moves):
        await asyncio.sleep(start + index - time.perf_counter())
        delays.append(await make_move(sockets, game, first + index))
    return delays


async def load(host, tables, moves):
    async with asyncio.timeout(PATIENCE + moves), AsyncExitStack() as stack:
        tables = [(await seated(stack, links), game, first) for links, game, first in tables]
        for table in tables:  # a table's first move after a restart writes its whole file
            await make_move(*table)
        cpu, began = sum(host.cpu_times()[:2]), time.perf_counter()
        plays = [
            play(sockets, game, first + 1, moves, began + index / TABLES)
            for index, (sockets, game, first) in enumerate(tables)
        ]
        delays = [delay for each in await asyncio.gather(*plays) for delay in each]
        cpu_ms = 1000 * (sum(host.cpu_times()[:2]) - cpu) / len(delays)
        return Result(delays, time.perf_counter() - began, cpu_ms, host.memory_info().rss / 1e6)


def run(games, moves, stage):
    """`stage` gives for each table how far its game has come, from 0 to 1."""
    with tempfile.TemporaryDirectory() as folder:
        tables = []
        with serving(Path(folder), lambda: (games[0].game.rules, Art()), Address(port=0)) as running:
            for index in range(TABLES):
                game = games[index % len(games)]
                first = round(stage(index) * (game.steps - moves - 2))
                table = running.host.add_table(game.record_after(first))
                tables.append(([seat["link"] for seat in table["seats"]], game, first))
        with host_command(Path(folder), "--folder", folder) as (process, _):
            result = asyncio.run(load(psutil.Process(process.pid), tables, moves))
        assert len((said := Path(folder, "said.txt").read_text()).splitlines()) == 1, said
        return result


def main():
    rules = kfdsl.load("base")
    games = [greedy_game(rules, seed) for seed in range(GAMES)]
    mixed = run(games, SECONDS, lambda index: index / TABLES)
    delays, slow = mixed.delays_ms, quantiles(mixed.delays_ms, n=20)[-1]
    print(f"{len(delays):,} moves in {mixed.seconds:.1f} s at {TABLES} tables of four, with no error")
    print(f"to every seat: {median(delays):.0f} ms for half, {slow:.0f} for 95%, {max(delays):.0f} at worst")
    print(f"the host: {mixed.megabytes:.0f} MB, and {mixed.cpu_ms_a_move:.1f} ms of CPU a move")
    early = run(games, SECONDS_AT_EACH_END, lambda index: 0).cpu_ms_a_move
    late = run(games, SECONDS_AT_EACH_END, lambda index: 1).cpu_ms_a_move
    print(f"CPU a move: {early:.1f} ms at a game's start, and {late:.1f} at its end")
    if slow > MOST_MS or mixed.seconds > SECONDS + 1:
        sys.exit(f"MISSED: each table must keep its pace, and 95% of moves arrive within {MOST_MS} ms")
    if late > MOST_LATE_TO_EARLY * early:
        sys.exit("MISSED: a late move may cost no more than an early one")


if __name__ == "__main__":
    main()
