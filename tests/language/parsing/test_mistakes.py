import re
from pathlib import Path

import pytest

import kfdsl.language

MANY = " and ".join(["(1 iron or 1 wood)"] * 6)
NESTED = "up to 99 times (" * 3 + "gain 1 point" + ")" * 3

# The field, the sentence with the part at fault in «», the code, and what the message or its help says.
MISTAKES = [
    ("use", "produce 1 «card»", "unknown-piece", "holds: cards"),
    ("ability", "in your turn (discard this card then «prodce» 1 saw)", "unknown-word", '"produce"'),
    ("ability", "in your turn («gain 1 point»)", "free-action", '"pay"'),
    ("ability", "«in your turn (pay 1 saw then produce 1 saw)»", "endless-action", "at most"),
    ("score", "«count(workers placed)»", "no-use", '"use"'),
    ("use", "«transport 1 more»", "no-transport", "while transporting"),
    ("score", "«roll(6)»", "misplaced-roll", "only in an effect"),
    ("step", "each field («discard this card»)", "no-tile", "card"),
    ("step", "lay out 3 from «spring»", "wrong-sort", "holds tiles, not cards"),
    ("fits", "upgraded «tiles»", "unexpected-word", ""),
    ("use", "produce 2 «wod»", "unknown-piece", 'did you mean "wood"'),
    ("use", "produce 2 «points»", "unknown-piece", "gain 2 points"),
    ("use", "produce «cach» fish", "unknown-param", '"catch"'),
    ("score", "2 per «tile»", "unknown-piece", "count(tiles"),
    ("score", "2 * «bonus»", "unknown-param", "a number belongs here"),
    ("score", "1 if players =«>» 3", "unexpected-word", '">="'),
    ("score", "1 if 2 < players «<» 5", "unexpected-word", "two comparisons"),
    ("score", "1 if season is not «winter»", "unexpected-word", '"not" first'),
    ("use", "gain 1 point if «upgraded»", "not-a-number", "count(tiles where upgraded)"),
    ("use", "pay 1 saw then produce 1 iron «or» 1 wood", "needs-brackets", "1 iron) or produce 1 wood"),
    ("use", "produce 1 gold here «and» 1 iron", "unexpected-word", "comes once"),
    ("use", "«prodce» 1 wood", "unknown-word", '"produce"'),
    ("use", "produce «2 workers»", "which-pieces", "2 random workers"),
    ("use", "produce «1 start_marker»", "wrong-goods", "the marker"),
    ("use", "produce 1 any resource except «red»", "bad-except", "not among resources"),
    ("use", "produce «red except red»", "bad-except", "no kind of piece is left"),
    ("use", "gain «gold» points", "not-a-number", "count(gold)"),
    ("use", "gain «two» points", "not-a-number", "write 2"),
    ("use", "gain «1000001» points", "out-of-range", "1,000,000"),
    ("use", "«take 1 gold»", "wrong-place", "from here"),
    ("use", "«pay 1 gold from a rival»", "wrong-place", "take"),
    ("use", "«take 1 red from a rival»", "hidden-screen", "1 random red"),
    ("use", "gain 1 point or «2 wood»", "no-verb", '"produce"'),
    ("use", "gain 1 point «else» gain 2 points", "unexpected-word", 'follows no "if"'),
    ("use", "pay 1 saw then upgrade 1 «or» transport 1", "needs-brackets", "(pay 1 saw then upgrade 1) or"),
    ("use", "pay 1 saw then upgrade 1 «if» players > 2", "needs-brackets", "then (upgrade 1 if players > 2)"),
    ("use", "produce «1 iron and 1 wood» or 1 gold", "needs-brackets", "1 iron and (1 wood or 1 gold)"),
    ("use", "transport «total(transport)»", "circular-total", "a transport number"),
    ("use", "upgrade 1 + «total(upgrade)»", "circular-total", "an upgrade number"),
    ("use", "up to «101» times (gain 1 point)", "too-large", "at most 100"),
    ("use", f"produce «{MANY}»", "too-large", "at most 32 choices"),
    ("use", f"«{'each player (' * 5}gain 1 point{')' * 5}»", "too-large", "too long to carry out"),
    ("use", f"«{NESTED}»", "too-large", "too long to carry out"),
    ("ability", "when «produce» iron do gain 1 point", "unexpected-word", "on season end do"),
    ("ability", "on use «gain» 1 point", "unexpected-word", '"do" is missing'),
    ("ability", "on produce iron «produce» 1 wood", "unexpected-word", '"do" is missing'),
    ("use", "«2» wood", "unexpected-word", "a verb is missing"),
    ("use", "pay 1 saw then «2» wood", "unexpected-word", "a verb is missing"),
    ("score", "«-1» per worker", "negative-per", "-1 * count(workers)"),
    ("score", "(«1 - 3») per wood", "negative-per", '"(1 - 3) * count(wood)"'),
    ("score", "«-1» per 2 wood and 1 saw", "negative-per", '"-1 * min(count(wood) / 2, count(saw))"'),
    ("score", "«-1» per 2 wood if players > 2", "negative-per", '"-1 * (count(wood) / 2) if players > 2"'),
    ("score", "2 per iron «heer»", "unknown-word", 'did you mean "here"'),
    ("step", "take «tthe» cargo", "unknown-word", 'did you mean "the"'),
    ("score", "2 per «0 iron»", "wrong-goods", "for no pieces"),
    ("score", "2 per «all iron»", "wrong-goods", 'cannot say "all"'),
    ("score", "2 per «random worker»", "wrong-goods", 'cannot say "random"'),
    ("score", "2 per «(iron or wood)»", "wrong-goods", 'cannot say "or"'),
    ("score", "count(tiles where «quai»)", "unknown-tag", '"quay"'),
    ("score", "longest_loop(«rood»)", "unknown-value", '"road"'),
    ("score", "1 if season is «sumer»", "unknown-season", '"summer"'),
    ("ability", "rule «use.maks» = 7", "unknown-rule", '"use.max"'),
    ("ability", "rule transport.over «+=» any", "unknown-value", "not a number"),
    ("ability", "rule bid.losers = «3»", "unknown-value", "lost or returned"),
    ("ability", "rule use.max = «total(transport)»", "circular-total", "a rule's value"),
    ("ability", "«start_marker» counts as gold when paying", "wrong-goods", "cannot be spent"),
    ("ability", "gold counts as wood when «sleeping»", "unknown-value", "scoring"),
    ("ability", "on win «gold» do gain 1 point", "unexpected-word", "names no piece"),
    ("step", "produce 1 gold «here»", "no-tile", "on none"),
    ("step", "«owner (gain 1 point)»", "no-tile", "on none"),
    ("step", "offer 8 from «sprng»", "unknown-deck", '"spring"'),
    ("step", "deal «13» from winter", "too-large", "at most 12"),
    ("step", "do «deal_hand5»", "unknown-routine", '"deal_hands"'),
    ("cargo", "«2 any workers»", "wrong-goods", "2 random workers"),
    ("cost", "«1 random skill»", "wrong-goods", "1 any skill"),
    ("use", "«“»produce 2 gold”", "unexpected-word", "leave the quotes out"),
    ("score", "count(fish «where» gold)", "unexpected-word", 'only tiles are picked with "where"'),
    ("score", "count(tiles «here»)", "unexpected-word", "count(tiles where adjacent)"),
    ("score", "count«[»gold]", "unexpected-word", "round brackets"),
    ("score", "50«%»", "unexpected-word", "divide"),
    ("score", "«1,5»", "unexpected-word", "whole numbers"),
    ("use", "may «(»gain 1 point", "lone-bracket", ")"),
]


@pytest.mark.parametrize(("field", "marked", "code", "says"), MISTAKES, ids=[row[1][:50] for row in MISTAKES])
def test_a_mistake_has_its_code_its_place_and_a_way_out(read, field, marked, code, says):
    text = re.sub("[«»]", "", marked)
    [mistake] = read(field, text)
    assert mistake.code == code
    assert says in f"{mistake.message} {mistake.help}"
    assert (mistake.span.column, mistake.span.end_column) == (marked.index("«") + 1, marked.index("»"))


def test_every_refusal_of_a_construct_is_among_them():
    sources = "".join(path.read_text("utf-8") for path in Path(kfdsl.language.__file__).parent.rglob("*.py"))
    codes = set(re.findall(r'refuse\(\s*"([a-z-]+)"', sources))
    assert len(codes) > 10
    assert codes <= {code for _, _, code, _ in MISTAKES}


def test_all_the_mistakes_of_a_sentence_come_in_one_run(read):
    mistakes = read("use", "pay 1 sow then produce 2 wod and 1 irn")
    assert [mistake.span.column for mistake in mistakes] == [7, 26, 36]
