"""For each rule of the grammar, the function that checks its children and makes its construct.

Most constructs need no builder of their own: `by_fields` fills their fields from the children, in order.
"""

import re
from functools import partial
from typing import get_args

from kfdsl.language.ast.unions import AnyConstruct
from kfdsl.language.parsing.ast_builder import Builder
from kfdsl.language.parsing.builders import abilities, chains, effects, expressions, goods, steps
from kfdsl.language.parsing.builders.default import by_fields


def _rule_of(construct: type) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", construct.__name__).lower()


BUILDERS: dict[str, Builder] = {
    **{_rule_of(construct): partial(by_fields, construct) for construct in get_args(AnyConstruct)},
    **abilities.BUILDERS,
    **chains.BUILDERS,
    **effects.BUILDERS,
    **expressions.BUILDERS,
    **goods.BUILDERS,
    **steps.BUILDERS,
}
