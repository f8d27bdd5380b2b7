"""Random packs whose sentences are derived from the grammar itself, so a new construct is covered at once."""

import random
from collections import defaultdict
from functools import cache

from kfdsl.language.parsing.grammar import keywords, lark
from kfdsl.language.parsing.sentences import Sentences
from kfdsl.model.named_rules import RULES, RuleType
from kfdsl.packs.load import open_pack
from kfdsl.support.diagnostics import LocatedText

GROUND = {
    "extends": "base",
    "params": {"few": 2, "nil": 0},
    "families": {"animal": {"kept": "tiles", "draw": "blind"}, "gem": {"kept": "screen"}},
    "pieces": {
        "pig": {"family": "animal", "count": 5},
        "sea_cow": {"family": "animal", "count": 4, "returns": "open"},
        "ruby": {"family": "gem", "count": 3, "returns": "blind"},
        "ticket": {"count": 6},
    },
    "decks": {"odd": {"colour": "teal"}},
}
PIECES = [
    *(
        "red",
        "green",
        "workers",
        "workers",
        "saw",
        "skills",
        "gold",
        "iron",
        "wood",
        "resources",
        "resources",
    ),
    *("pig", "sea_cow", "animals", "ruby", "gems", "ticket", "piece", "start_marker"),
]
WAYS, DECKS = (
    ["road", "water", "any"],
    ["odd", "odd", "spring", "summer", "winter", "boat", "home", "turn_order"],
)
WHENS = ["paying", "upgrading", "scoring"]
NAMES = {
    "param": ["few", "nil"],
    "season_is": ["spring", "summer", "winter"],
    "total": ["transport", "upgrade"],
    "longest_loop": WAYS,
    "linked": WAYS,
    "_anchor": ["home"],
    "tagged": DECKS,
    "kinds": PIECES,
    "rule_change": list(RULES),
    "stand_in": WHENS,
    "deal": DECKS,
    "draft": DECKS,
    "offer_tiles": DECKS,
    "do": ["deal_hands"],
}
# Left to chance, nearly every number would be a long formula that comes to 0.
_WEIGHTS = {"number": 9, "operation": 0.12, "not": 0.1, "negative": 0.06, "conditional": 0.3, "chain": 1.5}
_WEIGHTS |= {
    "produce": 3,
    "pay": 3,
    "take": 2,
    "for_everyone": 12,
    "trigger": 2,
    "then": 4,
    "joined_filters": 0.3,
}
_WEIGHTS |= {"alternatives": 0.1, "opposite_filter": 0.6, "season_is": 0.06, "measurement": 4}


@cache
def _productions():
    """By name: each alternative, the least depth that it needs, and its weight."""
    depths, options = {}, defaultdict(list)
    waiting = list(lark().rules)
    while waiting:
        ready = [rule for rule in waiting if all(s.is_term or s.name in depths for s in rule.expansion)]
        needs = [
            1 + max((depths.get(symbol.name, 0) for symbol in rule.expansion), default=0) for rule in ready
        ]
        for rule, need in zip(ready, needs, strict=True):
            depths.setdefault(rule.origin.name, need)
            options[rule.origin.name].append((rule, need, _weight(rule)))
            waiting.remove(rule)
    return options


@cache
def _spellings():
    return {terminal: word for word, terminal in keywords().items()} | {"_AMOUNT_BRACKET": "("}


def _weight(rule):
    symbols = [symbol.name for symbol in rule.expansion]
    is_long = any(name.startswith("__") for name in symbols) and rule.origin.name != "chain"
    named = _WEIGHTS.get(rule.alias or (symbols[0] if len(symbols) == 1 or "then" in symbols else ""), 1)
    return named * (0.25 if is_long else 1)


def derive(symbol, dice, depth=22, names=()):
    """A sentence of the grammar. It may well have a mistake that only the compiler sees."""
    options = _productions()[symbol]
    rules, _, weights = zip(
        *([option for option in options if option[1] <= depth] or options[:1]), strict=True
    )
    rule = dice.choices(rules, weights)[0]
    names = NAMES.get(rule.alias or symbol, names)
    words = []
    for part in rule.expansion:
        if part.name == "rule_value":
            words.append(rule_value(RULES[words[1]], dice))
        elif not part.is_term:
            words.append(derive(part.name, dice, depth - 1, names))
        elif part.name in ("NAME", "NUMBER"):
            words.append(dice.choice(names if part.name == "NAME" else "0111122235"))
        else:
            words.append(_spellings()[part.name])
    return " ".join(words)


def rule_value(rule, dice):
    if rule.type is RuleType.NUMBER:
        return derive("expression", dice)
    words = rule.words or ("none", "red", "workers", "workers except green")
    word = dice.choice(words)
    return (
        word if dice.random() < 0.7 else f"{word} if {derive('disjunction', dice)} else {dice.choice(words)}"
    )


class Author:
    """Writes sentences that compile, by trying until one does."""

    def __init__(self, seed, open_screens=False):
        self.dice = random.Random(seed)
        self.open_screens = open_screens
        self.sentences = Sentences(_vocabulary(open_screens), [])

    def compile(self, field, text, *place):
        return getattr(self.sentences, field)(LocatedText.typed(text), *place)

    def write(self, field, *place):
        start = {"use": "effect", "tiebreak": "expression", "cost": "bundle", "cargo": "bundle"}.get(
            field, field
        )
        while True:
            text = derive(start, self.dice)
            if len(text) < 240 and text != "deal the homes" and self.compile(field, text, *place):
                return text

    def some(self, most, field, *place):
        return [self.write(field, *place) for _ in range(self.dice.randint(0, most))]

    def rules(self, most, on_tile):
        rules = self.dice.sample([rule for id, rule in RULES.items() if id != "screen.open"], most)
        values = {rule: rule_value(rule, self.dice) for rule in rules if self.dice.random() < 0.4}
        read = self.sentences.rule_value
        return {r.id: text for r, text in values.items() if read(r, LocatedText.typed(text), on_tile)}

    def side(self):
        fields = {
            "use": self.write("use"),
            "score": self.some(2, "score"),
            "ability": self.some(2, "ability"),
        }
        return {key: value or "none" for key, value in fields.items() if self.dice.random() < 0.85}

    def tile(self):
        tile = self.side() | {"upgraded": self.side() | {"cost": self.write("cost")}}
        return tile | {"rules": self.rules(1, on_tile=True)}

    def new_tile(self):
        edges = self.dice.sample(range(1, 7), self.dice.randint(2, 5))
        look = {"deck": "odd", "roads": edges[1:], "water": edges[:1], "copies": self.dice.randint(1, 2)}
        return look | self.tile()

    def season(self):
        steps = [
            "load the boats",
            "offer 4 from odd",
            "take turns",
            "settle the bids",
            "take the cargo",
            "build",
        ]
        if self.dice.random() < 0.3:
            steps[4] = "take the boats"
        if self.dice.random() < 0.2:
            del steps[self.dice.randrange(len(steps))]
        for step in self.some(3, "step"):
            steps.insert(self.dice.randint(0, len(steps)), step)
        return steps

    def pack(self):
        cargo = {"cargo": {"spring": self.write("cargo"), "summer": self.write("cargo")}}
        boats = {boat: cargo | self.tile() for boat in ("keyflower", "flipper")}
        stock = "produce 5 random workers and 2 random skills and 4 random resources and 1 random animal"
        steps = [step for step in self.some(2, "step") if step != "take turns"]
        return GROUND | {
            "players": [1, 2, 3, 4],
            "tiles": {f"tile_{letter}": self.new_tile() for letter in "abcdef"},
            "change": boats | {id: self.tile() for id in ("home_1", "home_2", "home_3", "turn_order_1")},
            "remove": ["home_5", "home_6", "ianvincible", "white_wind"],
            "rules": self.rules(3, on_tile=False) | {"screen.open": self.open_screens},
            "abilities": {f"power_{i}": text for i, text in enumerate(self.some(2, "ability", False))},
            "score": {f"line_{i}": text for i, text in enumerate(self.some(2, "score", False))},
            "tiebreak": self.some(2, "tiebreak"),
            "setup": ["deal the homes", "set out players boats", stock, *steps],
            "seasons": {"spring": self.season(), "summer": self.season(), "autumn": None, "winter": None},
        }


@cache
def _vocabulary(open_screens):
    return open_pack(GROUND | {"rules": {"screen.open": open_screens}}).vocabulary


def generated_pack(seed):
    return Author(seed, open_screens=seed % 4 == 0).pack()
