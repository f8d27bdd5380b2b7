"""A worker process: it reads batches from its input and writes their tallies, until the input ends."""

import os
import pickle
import sys
from contextlib import suppress

from kfdsl.lab.run.rounds import play_batch


def serve() -> None:
    # A user's bot may print or read, and must not do so in the middle of the exchange.
    orders, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(sys.stderr.fileno(), 1)
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError), answers:
        while True:
            pickle.dump(play_batch(*pickle.load(orders)), answers)
            answers.flush()


if __name__ == "__main__":
    serve()
