"""The colours that a pack may give its pieces and decks: those of CSS."""

import re
from typing import Annotated

from kfdsl.support.spelling import misspelt
from kfdsl.yamlio.fields import InvalidValue, Reads, as_text
from kfdsl.yamlio.nodes import Node

_HEX = re.compile("#(?:[0-9a-f]{3}){1,2}")
_NAMES = """
aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue blueviolet brown burlywood
cadetblue chartreuse chocolate coral cornflowerblue cornsilk crimson cyan darkblue darkcyan darkgoldenrod
darkgray darkgreen darkkhaki darkmagenta darkolivegreen darkorange darkorchid darkred darksalmon darkseagreen
darkslateblue darkslategray darkturquoise darkviolet deeppink deepskyblue dimgray dodgerblue firebrick
floralwhite forestgreen fuchsia gainsboro ghostwhite gold goldenrod gray green greenyellow honeydew hotpink
indianred indigo ivory khaki lavender lavenderblush lawngreen lemonchiffon lightblue lightcoral lightcyan
lightgoldenrodyellow lightgray lightgreen lightpink lightsalmon lightseagreen lightskyblue lightslategray
lightsteelblue lightyellow lime limegreen linen magenta maroon mediumaquamarine mediumblue mediumorchid
mediumpurple mediumseagreen mediumslateblue mediumspringgreen mediumturquoise mediumvioletred midnightblue
mintcream mistyrose moccasin navajowhite navy oldlace olive olivedrab orange orangered orchid palegoldenrod
palegreen paleturquoise palevioletred papayawhip peachpuff peru pink plum powderblue purple rebeccapurple red
rosybrown royalblue saddlebrown salmon sandybrown seagreen seashell sienna silver skyblue slateblue slategray
snow springgreen steelblue tan teal thistle tomato turquoise violet wheat white whitesmoke yellow yellowgreen
"""


def _as_colour(node: Node) -> str:
    written = as_text(node)
    colour = re.sub(r"[\s_]", "", written.lower()).replace("grey", "gray")
    if _HEX.fullmatch(colour) or colour in _NAMES.split():
        return colour
    message = f'there is no colour called "{written}"'
    help = 'write a CSS colour such as teal, or a code in quotes such as "#008080"'
    raise InvalidValue(misspelt("unknown-value", message, colour, written.span, _NAMES.split(), help))


Colour = Annotated[str, Reads(_as_colour, {"type": "string"})]
