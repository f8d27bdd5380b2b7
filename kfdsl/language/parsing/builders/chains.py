"""Builds effects joined by `then`, `or`, `if` and `else`.

Nobody has to learn a precedence: a mix needs brackets.
"""

from itertools import pairwise
from typing import Any, NoReturn

from lark import Token, Tree

from kfdsl.language.ast.control import If, Or, Then
from kfdsl.language.ast.unions import Effect
from kfdsl.language.parsing.ast_builder import DEEPEST_SENTENCE, Builder, FromTrees, Node, Reader
from kfdsl.language.parsing.builders.goods import refuse_mixed_goods

_VERBS_OF_GOODS = ("produce", "pay", "take")


def _chain(reader: Reader, *children: Node | Token) -> Effect:
    links = [child for child in children if isinstance(child, Tree)]
    joints = [child for child in children if isinstance(child, Token)]
    _refuse_mix(reader, links, joints)
    parts = reader.build_all(_with_verbs(reader, links, joints))
    if "then" in joints:
        return Then(tuple(map(_fenced, links, parts)))
    if "if" not in joints:
        return Or(tuple(parts))
    if sum(joint == "if" for joint in joints) > DEEPEST_SENTENCE // 3:
        reader.refuse("too-large", "this effect has too many conditions", "use table(...) for the amounts")
    # Each run of goods joined by "or" is one effect, so that effects and conditions take turns.
    runs = [[parts[0]]]
    for joint, part in zip(joints, parts[1:], strict=True):
        if joint == "or":
            runs[-1].append(part)
        else:
            runs.append([part])
    terms: list[Any] = [run[0] if len(run) == 1 else Or(tuple(run)) for run in runs]
    effect: Effect | None = terms.pop() if len(terms) % 2 else None
    while terms:
        condition = terms.pop()
        effect = If(terms.pop(), condition, effect)
    assert effect
    return effect


def _fenced(link: Node, effect: Effect) -> Effect:
    """The effect, as a chain of its own if it is a lone price in brackets, whose failure ends only them."""
    is_lone_price = link.data == "bracketed" and effect.is_price and not effect.is_chain
    return Then((effect,)) if is_lone_price else effect


def _refuse_mix(reader: Reader, links: list[Node], joints: list[Token]) -> None:
    """Refuse a mix of joints. Beside `if`, a choice between bare goods is one effect, for it has one verb."""
    has_then = "then" in joints
    counted = [
        index
        for index, joint in enumerate(joints)
        if has_then or joint != "or" or links[index + 1].data != "bare"
    ]
    previous = None
    for index in counted:
        joint = joints[index]
        if joint == "else" and previous != "if":
            reader.refuse(
                "unexpected-word", 'this "else" follows no "if"', "write A if condition else B", joint
            )
        if previous and joint != {"if": "else", "else": "if"}.get(previous, previous):
            _refuse_two_readings(reader, previous, joint, _verb_to_repeat(links, index))
        previous = joint


def _verb_to_repeat(links: list[Node], joint: int) -> str:
    """What bare goods after a joint need, once brackets part them from their verb."""
    verbs = [link.data for link in links[: joint + 1] if link.data in _VERBS_OF_GOODS]
    return f" {verbs[-1]}" if verbs and links[joint + 1].data == "bare" else ""


def _refuse_two_readings(reader: Reader, first: Token, second: Token, verb: str) -> NoReturn:
    start, end = reader.extent(None)
    (first_start, first_end), (second_start, second_end) = reader.extent(first), reader.extent(second)

    def said(begin: int, stop: int) -> str:
        return " ".join(reader.text[begin:stop].split())

    left = f"({said(start, second_start)}) {second}{verb} {said(second_end, end)}"
    if first == "if":
        right = f"({said(start, first_start)} {said(second_start, end)}) {said(first_start, second_start)}"
    else:
        right = f"{said(start, first_end)} ({said(first_end, end)})"
    message = f'this effect mixes "{first}" with "{second}", and can be read in two ways'
    reader.refuse("needs-brackets", message, f'write "{left}", or "{right}"', second)


def _with_verbs(reader: Reader, links: list[Node], joints: list[Token]) -> list[Node]:
    """The links, where bare goods have the verb before them, and the place after the last of them."""
    runs: list[list[int]] = []
    for index, link in enumerate(links):
        if link.data == "bare":
            runs[-1].append(index)
        elif not index or joints[index - 1] != "if":
            runs.append([index])
    spelt = list(links)
    for run in (run for run in runs if len(run) > 1):
        lead = links[run[0]]
        while lead.data == "bracketed" and isinstance(lead.children[0], Tree):
            lead = lead.children[0]
        if lead.data not in _VERBS_OF_GOODS:
            reader.refuse(
                "no-verb", "these goods need a verb", 'start with "produce", "pay" or "take"', links[run[1]]
            )
        unbracketed = [index for index in run if links[index].data != "bracketed"]
        for one, other in pairwise(unbracketed):
            if joints[other - 1] == "or":
                goods = [links[one].children[0], links[other].children[0]]
                refuse_mixed_goods(reader, [bundle for bundle in goods if isinstance(bundle, Tree)])
        shared = links[run[-1]].children[1] or (lead.children[1] if lead.data == "take" else None)
        for index in unbracketed:
            bundle, place = links[index].children
            spelt[index] = Tree[Any](lead.data, [bundle, place or shared], links[index].meta)
    return spelt


BUILDERS: dict[str, Builder] = {"bracketed": lambda reader, effect: effect, "chain": FromTrees(_chain)}
