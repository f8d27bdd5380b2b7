import os
import signal
import time
from itertools import count, islice

import pytest

from kfdsl.lab.executors import open_executor
from kfdsl.lab.executors.base import WorkersFailed


@pytest.fixture(scope="module")
def executor():
    with open_executor(workers=2) as executor:
        yield executor


def test_any_function_gives_its_results_in_order_and_items_may_be_endless(executor):
    results = executor.map(lambda number: time.sleep(0.2 * (number == 0)) or number**2, count())
    assert list(islice(results, 9)) == [number**2 for number in range(9)]


def test_an_error_of_a_job_comes_after_the_results_before_it(executor):
    results = executor.map(lambda number: 6 // number, [3, 0, 1])
    assert next(results) == 2
    with pytest.raises(ZeroDivisionError):
        next(results)


def test_a_worker_ignores_ctrl_c_even_where_signals_cannot_be_blocked(executor):
    def interrupted(_):
        signal.pthread_sigmask(signal.SIG_SETMASK, ())  # as on Windows
        signal.raise_signal(signal.SIGINT)
        return "carried on"

    assert list(executor.map(interrupted, [0])) == ["carried on"]


def test_a_job_that_kills_its_worker_does_not_cost_a_slower_one_before_it(executor):
    results = executor.map(lambda is_deadly: os._exit(1) if is_deadly else time.sleep(0.3), [False, True])
    assert next(results) is None
    with pytest.raises(WorkersFailed, match="died 4 times"):
        next(results)
