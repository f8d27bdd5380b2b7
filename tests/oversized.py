"""Packs past each limit, as files by name. Those called slow are for the benchmark only."""

BASE = "extends: base\n"


def _one(text):
    return {"a.yaml": BASE + text}


def _tiles(count, fields, start=0):
    return "tiles:\n" + "".join(
        f"  t{n}: {{deck: spring, {fields(n)}}}\n" for n in range(start, start + count)
    )


def _doubling(first, step):
    return first + "".join(step.format(n=n, before=n - 1) for n in range(1, 29))


def _chain(length):
    return {"a.yaml": "extends: p0.yaml"} | {f"p{n}.yaml": f"extends: p{n + 1}.yaml" for n in range(length)}


def _diamonds():
    children = {f"p{n}.yaml": f"extends: big.yaml\nchange: {{t{n}: {{score: 1}}}}" for n in range(60)}
    big = (
        BASE
        + _tiles(1900, lambda n: "score: 2")
        + "params:\n"
        + "".join(f"  p{n}: 1\n" for n in range(40_000))
    )
    return {"a.yaml": f"extends: [{', '.join(children)}]", "big.yaml": big, **children}


OVERSIZED = {
    "file size": lambda: _one("#" * 1_000_001),
    "files": lambda: _one("") | {f"{n}.yaml": "" for n in range(201)},
    "nesting": lambda: _one("note: " + "[" * 200_000),
    "nesting of maps": lambda: _one("note: " + "{a: " * 200_000),
    "aliases": lambda: _one(_doubling("x-0: &a0 [x, x]\n", "x-{n}: &a{n} [*a{before}, *a{before}]\n")),
    "merge keys": lambda: _one(
        _doubling("x-0: &a0 {x: x}\n", "x-{n}: &a{n} {{<<: [*a{before}, *a{before}]}}\n")
    ),
    "routines": lambda: _one(
        _doubling("routines:\n  r0: [build]\n", "  r{n}: [do r{before}, do r{before}]\n")
    ),
    "depth of routines": lambda: _one("routines:\n" + "".join(f"  r{n}: do r{n + 1}\n" for n in range(40))),
    "sentence length": lambda: _one("change: {well: {score: " + "1 + " * 5000 + "1}}"),
    "brackets": lambda: _one("change: {inn: {use: " + "(" * 900 + "gain 1 point" + ")" * 900 + "}}"),
    "work of one effect": lambda: _one(
        "change: {inn: {use: " + "up to 99 times (" * 9 + "pay 1 red" + ")" * 9 + "}}"
    ),
    "a number": lambda: _one("params: {big: 1000001}"),
    "a number's length": lambda: _one("params: {big: " + "9" * 50_000 + "}"),
    "a number in a sentence": lambda: _one("change: {well: {score: " + "9" * 1500 + "}}"),
    "pieces of a kind": lambda: _one("pieces: {gold: {count: 1001}}"),
    "kinds": lambda: _one("pieces:\n" + "".join(f"  p{n}: {{count: 1}}\n" for n in range(100))),
    "copies": lambda: _one(_tiles(20, lambda n: "copies: 100")),
    "mistakes": lambda: _one(_tiles(300, lambda n: "rods: 1")),
    "a long list of edges": lambda: _one("change: {well: {roads: " + "1 " * 400_000 + "}}"),
    "extends itself": lambda: {"a.yaml": "extends: b.yaml", "b.yaml": "extends: a.yaml"},
    "extends too deep": lambda: _chain(30),
    "extends too many": lambda: {"a.yaml": "extends: [" + "base, " * 200 + "]"},
    "slow values": lambda: _one("note: [" + "1," * 400_000 + "]"),
    "slow broken files": lambda: {f"{n}.yaml": "note: [" + "1," * 90_000 for n in range(100)},
    "slow tiles": lambda: _one(_tiles(12_000, lambda n: "score: 1")),
    "slow wrong tiles": lambda: _one(_tiles(1900, lambda n: "score: [" + "[]," * 40 + "]")),
    "slow wrong edges": lambda: _one("change: {well: {roads: [" + "x," * 90_000 + "]}}"),
    "slow sentences": lambda: _one(_tiles(1500, lambda n: f"score: {n}" + "+1" * 250)),
    "slow short sentences": lambda: _one(
        _tiles(40, lambda n: f"score: {list(range(n * 1500, n * 1500 + 1500))}")
    ),
    "slow unknown names": lambda: _one(
        _tiles(1900, lambda n: "score: 1").replace("  t", "  " + "tile" * 12)
        + f"remove: [{', '.join('tile' * 12 + f'x{n}' for n in range(300))}]"
    ),
    "slow decks": lambda: _one(
        "decks:\n"
        + "".join(f"  {'abc' * 9}{n}: {{}}\n" for n in range(190))
        + _tiles(1500, lambda n: "score: 1").replace("spring", "abc" * 9)
    ),
    "slow extends": _diamonds,
}
