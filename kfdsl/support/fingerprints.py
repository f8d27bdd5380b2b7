"""A short name for plain data, which changes whenever the data does."""

import hashlib
import json


def fingerprint(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]
