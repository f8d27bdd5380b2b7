"""A font made for the tests, whose every glyph is a bar with a height of its own."""

from io import BytesIO

from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

ALEF, BET, BEH, KA, SIGN_I, KILN, WELL = "\u05d0", "\u05d1", "\u0628", "\u0915", "\u093f", "窯", "井"
LETTERS = {
    ALEF: "alef",
    BET: "bet",
    BEH: "beh",
    KA: "ka",
    SIGN_I: "i",
    KILN: "kiln",
    WELL: "well",
    " ": "space",
}
GLYPHS = [".notdef", *LETTERS.values(), "beh.init", "beh.medi", "beh.fina"]
HEIGHTS = {name: 311 + 30 * index for index, name in enumerate(GLYPHS)}
WIDTH = 600


def bar(name):
    pen = TTGlyphPen(None)
    if name != "space":
        pen.moveTo((0, 0))
        for point in ((0, HEIGHTS[name]), (477, HEIGHTS[name]), (477, 0)):
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph()


def tiny_font():
    builder = FontBuilder(1000, isTTF=True)
    builder.setupGlyphOrder(GLYPHS)
    builder.setupCharacterMap({ord(letter): name for letter, name in LETTERS.items()})
    builder.setupGlyf({name: bar(name) for name in GLYPHS})
    builder.setupHorizontalMetrics(dict.fromkeys(GLYPHS, (WIDTH, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupPost()
    forms = (f"feature {form} {{ sub beh by beh.{form}; }} {form};" for form in ("init", "medi", "fina"))
    addOpenTypeFeaturesFromString(builder.font, "languagesystem arab dflt;" + "".join(forms))
    builder.save(file := BytesIO())
    return file.getvalue()
