import time

from kfdsl.lab.executors.work import Batch, Stopped
from kfdsl.studio.background import BackgroundJob


def finished(steps):
    job = BackgroundJob()
    job.start(steps)
    while job.is_running:
        time.sleep(0.01)
    return job.status()


def test_work_is_sent_the_results_of_its_batches_or_what_a_job_raised():
    def steps():
        yield tuple((yield Batch(abs, [-3, 4])))
        yield Batch(int, ["four"])

    status = finished(steps())
    assert (status["done"], status["total"]) == (3, 4) and "four" in status["message"]


def test_work_that_is_stopped_may_say_what_it_has_finished():
    def steps():
        try:
            yield Batch(time.sleep, [600])
        except Stopped:
            yield 1, 2

    job = BackgroundJob()
    job.start(steps())
    job.stop()
    assert job.status() == {"is_running": False, "done": 1, "total": 2, "message": None}
