from kfdsl import load
from kfdsl.lab.study import Variant
from kfdsl.studio.background import SteppedJob
from kfdsl.studio.balance.studies import Studies
from kfdsl.studio.workspace import Workspace


def test_a_study_is_played_by_stepping_its_job(tmp_path):
    job = SteppedJob()
    studies = Studies(Workspace(tmp_path / "clay.yaml"), job)
    studies.start([Variant("base", load("base"))], players=2, games=2)
    assert job.step() and (studies.status()["done"], studies.status()["report"]) == (0, None)
    job.finish()
    status = studies.status()
    assert (status["is_running"], status["done"], status["message"]) == (False, 2, None) and status["report"]
