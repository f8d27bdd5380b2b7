"""Running any jobs on this machine's cores or on a Dask cluster, with the same results in the same order."""

from collections.abc import Callable, Sequence

from kfdsl.lab.executors.base import Executor


def open_executor(
    workers: int | None = None,
    cluster: str | None = None,
    notice: Callable[[str], object] = lambda sentence: None,
    user_code: Sequence[str] = (),
) -> Executor:
    """An executor on `workers` processes (default: one for each core) or on a `cluster`. Use `with`.

    `notice` is told when a cluster has no workers. `user_code` names the files or modules outside kfdsl that
    the jobs run, which a cluster's workers must have unchanged. Raises BadCluster.
    """
    if cluster is None:
        from kfdsl.lab.executors.processes import ProcessExecutor

        return ProcessExecutor(workers)
    from kfdsl.lab.executors.cluster import ClusterExecutor

    return ClusterExecutor(cluster, notice, user_code)
