"""The suite runs against pure Python, and again against the compiled build."""

import pytest

from kfdsl.support.mypyc_compat import build

changes_the_code = pytest.mark.skipif(build() == "compiled", reason="compiled code cannot be patched")
