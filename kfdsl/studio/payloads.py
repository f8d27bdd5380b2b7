"""The form in which the workshop's data goes to the page."""

from typing import Any

Json = dict[str, Any]
