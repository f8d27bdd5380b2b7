"""The kfdsl command."""

import atexit
import gc

# Searching the imported modules for garbage, as they load and at exit, would slow every short run.
gc.set_threshold(100_000)
atexit.register(gc.freeze)
