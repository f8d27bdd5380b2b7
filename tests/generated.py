"""Random packs whose sentences are derived from the grammar itself, so a new construct is covered at once."""

import random
from collections import defaultdict
from functools import cache, partial

from kfdsl.language.parsing.grammar import keywords, lark
from kfdsl.language.parsing.sentences import Sentences
from kfdsl.model.named_rules import RULES, RuleType, named_number
from kfdsl.model.sorts import Sort
from kfdsl.packs.compile.sorts import misplaced
from kfdsl.packs.load import open_pack
from kfdsl.support.diagnostics import LocatedText

GROUND = {
    "extends": "base",
    "params": {"few": 2, "nil": 0},
    "numbers": {"bells": 1, "charm": 0},
    "families": {
        "ware": {"kept": "tiles", "draw": "blind"},
        "gem": {"kept": "screen"},
        "animal": {"kept": "fields"},
    },
    "pieces": {
        "salt": {"family": "ware", "count": 5},
        "whale_oil": {"family": "ware", "count": 4, "returns": "open"},
        "pig": {"family": "animal", "count": 12},
        "sea_cow": {"family": "animal", "count": 7, "returns": "blind"},
        "ruby": {"family": "gem", "count": 3, "returns": "blind"},
        "ticket": {"count": 6},
    },
    "decks": {
        "odd": {"colour": "teal"},
        "deed": {"holds": "cards"},
        "annex": {"holds": "attachments"},
        "omen": {"holds": "cards", "shared": True},
    },
    "tiles": {
        "keyflower_ii": {"deck": "boat", "instead_of": "keyflower", "water": [1, 4], "tags": ["second"]},
        "flipper_ii": {"deck": "boat", "instead_of": "flipper", "water": [1, 4], "tags": ["second"]},
    },
}
ANIMALS = ["pig", "sea_cow", "animals"]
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
    *("salt", "whale_oil", "wares", "ruby", "gems", "ticket", "piece", "start_marker", *ANIMALS),
]
GOODS = [*PIECES, "deed", "deed", "deeds", "annex", "annex"]
WAYS = ["road", "water", "any"]
DECKS = ["odd", "odd", "spring", "summer", "winter", "boat", "home", "turn_order"]
NUMBERS = {name: named_number(at, name) for at, name in enumerate(GROUND["numbers"])}
WHENS = ["paying", "upgrading", "scoring", "bidding", "using"]
# What a NAME may be, in each rule of the grammar and in those inside it.
NAMES = {
    "param": ["few", "nil", *NUMBERS],
    "season_is": ["spring", "summer", "winter"],
    "total": ["transport", "upgrade", "bells"],
    "_anchor": ["home"],
    "linked": [*WAYS, "field"],
    "tagged": [*DECKS, "second", "deed", "annex", "home_1", "flipper"],
    "count_placed": ["workers", "red"],
    "neutral_bid": ["red", "green", "workers"],
    "rule_change": [*RULES, *NUMBERS],
    "stand_in": WHENS,
    "do": ["deal_hands"],
    **dict.fromkeys(("longest_loop", "longest_path", "distance"), WAYS),
    **dict.fromkeys(("deal", "fill_hands", "draft", "offer_now"), DECKS),
    **dict.fromkeys(("lay_out", "per_unfinished"), ("deed", "deed", "omen")),
    **dict.fromkeys(("herd", "per_field", "count_fields"), ANIMALS),
    **dict.fromkeys(("produce", "pay", "count_pieces"), GOODS),
    **dict.fromkeys(("take", "give", "per", "once", "trigger", "produces", "bare"), PIECES),
}
# Left to chance, nearly every number would be a long formula that comes to 0.
_WEIGHTS = {"number": 9, "operation": 0.12, "not": 0.1, "negative": 0.06, "conditional": 0.3, "chain": 1.5}
_WEIGHTS |= {
    "produce": 3,
    "pay": 3,
    "take": 2,
    "roll": 4,
    "count_placed": 4,
    "for_everyone": 12,
    "trigger": 2,
    "then": 4,
    "joined_filters": 0.3,
}
_WEIGHTS |= {"alternatives": 0.1, "opposite_filter": 0.6, "season_is": 0.06, "measurement": 4}
_WEIGHTS |= {
    "transport_more": 0.1,
    "discard_this": 0.4,
    "swap_boat": 0.4,
    "action": 1.5,
    "points": 2,
    "per": 0.7,
}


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


def derive(symbol, dice, depth=22, names=GOODS):
    """A sentence of the grammar. It may well have a mistake that only the compiler sees."""
    options = _productions()[symbol]
    rules, _, weights = zip(
        *([option for option in options if option[1] <= depth] or options[:1]), strict=True
    )
    rule = dice.choices(rules, weights)[0]
    names = NAMES.get(rule.alias or symbol, names)
    if symbol == "pieces" and names is WHENS:
        names = PIECES
    words = []
    for part in rule.expansion:
        if part.name == "rule_value":
            words.append(rule_value((RULES | NUMBERS)[words[1]], dice))
        elif part.name == "effect" and rule.alias == "action":
            words.append(trade(words[0], dice))
        elif rule.alias == "stand_in" and dice.random() < 0.1:
            return mixing(dice)
        elif not part.is_term:
            words.append(derive(part.name, dice, depth - 1, names))
        elif part.name in ("NAME", "NUMBER"):
            words.append(dice.choice(names if part.name == "NAME" else "0111122235"))
        else:
            words.append(_spellings()[part.name])
    return " ".join(words)


def trade(timing, dice):
    """Left to chance, hardly any action would start with a price."""
    price = dice.choice([f"pay {dice.choice('112')} {dice.choice(GOODS)}"] * 3 + ["discard this card"])
    is_more = timing == "while transporting" and dice.random() < 0.6
    return f"{price} then {'transport 1 more' if is_more else derive('link', dice)}"


def mixing(dice):
    """Left to chance, hardly any stand-in would be one worker for another."""
    piece, meant = (dice.choice(["green", "red", "any worker"]) for _ in range(2))
    return f"{piece} counts as {meant} when {dice.choice(['bidding', 'using', 'bidding or using'])}"


def rule_value(rule, dice):
    if rule.type is RuleType.NUMBER:
        return derive("expression", dice)
    words = rule.words or ("none", "red", "workers", "workers except green")
    word = dice.choice(words)
    return (
        word if dice.random() < 0.7 else f"{word} if {derive('disjunction', dice)} else {dice.choice(words)}"
    )


def can_stand_on(built, sort=Sort.TILE, is_boat=False):
    return not misplaced(built, sort, is_boat)


class Author:
    """Writes sentences that compile, by trying until one does."""

    def __init__(self, seed, open_screens=False):
        self.dice = random.Random(seed)
        self.open_screens = open_screens
        self.sentences = Sentences(_vocabulary(open_screens), [])

    def compile(self, field, text, *place):
        return getattr(self.sentences, field)(LocatedText.typed(text), *place)

    def write(self, field, *place, suits=lambda built: True):
        starts = {"use": "effect", "tiebreak": "expression", "cost": "bundle", "cargo": "bundle"}
        start = (starts | {"fits": "tile_filter"}).get(field, field)
        while True:
            text = derive(start, self.dice)
            built = len(text) < 240 and text != "deal the homes" and self.compile(field, text, *place)
            if built and suits(built):
                return text

    def some(self, most, field, *place, **options):
        return [self.write(field, *place, **options) for _ in range(self.dice.randint(0, most))]

    def rules(self, most, on_tile):
        rules = self.dice.sample([rule for id, rule in RULES.items() if id != "screen.open"], most)
        values = {rule: rule_value(rule, self.dice) for rule in rules if self.dice.random() < 0.4}
        read = self.sentences.rule_value
        return {r.id: text for r, text in values.items() if read(r, LocatedText.typed(text), on_tile)}

    def side(self, sort=Sort.TILE, is_boat=False):
        suits = partial(can_stand_on, sort=sort, is_boat=is_boat)
        fields = {
            "score": self.some(1 if sort is Sort.CARD else 2, "score", suits=suits),
            "ability": self.some(2, "ability", suits=suits),
        }
        fields |= {"use": self.write("use", suits=suits)} if sort is Sort.TILE else {}
        side = {key: value or "none" for key, value in fields.items() if self.dice.random() < 0.85}
        if self.dice.random() < 0.3:
            side["numbers"] = {self.dice.choice(list(NUMBERS)): self.dice.choice([0, 2, 3, "players"])}
        return side | ({"text": "Its own words."} if self.dice.random() < 0.1 else {})

    def tile(self, is_boat=False):
        upgraded = self.side(is_boat=is_boat) | {"cost": self.write("cost")}
        return self.side(is_boat=is_boat) | {"upgraded": upgraded, "rules": self.rules(1, on_tile=True)}

    def boat(self):
        return self.tile(is_boat=True) | {
            "cargo": {"spring": self.write("cargo"), "summer": self.write("cargo")}
        }

    def card(self):
        return {"deck": "deed", "copies": self.dice.randint(1, 3)} | self.side(Sort.CARD)

    def attachment(self):
        terms = {key: self.write(key) for key in ("cost", "fits") if self.dice.random() < 0.6}
        return {"deck": "annex", "copies": self.dice.randint(1, 3)} | terms | self.side(Sort.ATTACHMENT)

    def new_tile(self):
        edges = self.dice.sample(range(1, 7), self.dice.randint(2, 5))
        look = {"deck": "odd", "roads": edges[1:], "water": edges[:1], "copies": self.dice.randint(1, 2)}
        return look | self.tile()

    def season(self):
        steps = [
            "load the boats",
            "offer 3 from odd",
            "take turns",
            "settle the bids",
            "take the cargo",
            "build",
        ]
        if self.dice.random() < 0.3:
            steps[4] = "take the boats"
        if self.dice.random() < 0.2:
            del steps[self.dice.randrange(len(steps))]
        steps.insert(0, "lay out 1 from omen")
        for step in self.some(3, "step"):
            steps.insert(self.dice.randint(0, len(steps)), step)
        return steps

    def pack(self):
        stock = (
            "produce 5 random workers and 2 random skills and 4 random resources and 1 random ware and 2 pigs"
        )
        handout = ["lay out 2 from deed", "produce 1 deed", "may (produce 1 annex)"]
        steps = [step for step in self.some(2, "step") if step != "take turns"]
        tiles = {f"tile_{letter}": self.new_tile() for letter in "abcde"}
        tiles |= {f"deed_{letter}": self.card() for letter in "abc"}
        tiles |= {f"omen_{letter}": self.card() | {"deck": "omen"} for letter in "ab"}
        tiles |= {f"annex_{letter}": self.attachment() for letter in "ab"}
        tiles |= GROUND["tiles"] | {"keyflower_ii": GROUND["tiles"]["keyflower_ii"] | self.boat()}
        changes = {id: self.tile() for id in ("home_1", "home_2", "home_3", "turn_order_1")}
        return GROUND | {
            "players": [1, 2, 3, 4],
            "tiles": tiles,
            "change": changes | {"flipper": self.boat(), "turn_order_2": {"order": self.dice.randint(1, 4)}},
            "remove": ["home_5", "home_6", "ianvincible", "white_wind"],
            "rules": self.rules(3, on_tile=False) | {"screen.open": self.open_screens},
            "abilities": {f"power_{i}": text for i, text in enumerate(self.some(2, "ability", False))},
            "score": {f"line_{i}": text for i, text in enumerate(self.some(2, "score", False))},
            "tiebreak": self.some(2, "tiebreak"),
            "setup": ["deal the homes", "set out players boats", stock, *handout, *steps],
            "seasons": {"spring": self.season(), "summer": self.season(), "autumn": None, "winter": None},
        }


@cache
def _vocabulary(open_screens):
    return open_pack(GROUND | {"rules": {"screen.open": open_screens}}).vocabulary


def generated_pack(seed):
    return Author(seed, open_screens=seed % 4 == 0).pack()
