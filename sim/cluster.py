"""Run jobs on an existing Dask cluster."""

import logging
from collections.abc import Callable, Generator
from concurrent.futures import CancelledError
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


def on_cluster(
    work: Callable[[Job], Result], jobs: list[Job], address: str
) -> Generator[Result, None, None]:
    """Yield each job's result as it finishes. Dask gives a lost worker's jobs to the others."""
    try:
        import distributed
    except ImportError as error:
        raise ValueError("a scheduler needs Dask: pip install 'gatheory[cluster]'") from error

    try:
        client = distributed.Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise OSError(f"cannot reach a Dask scheduler at {address!r}: {error}") from error
    with client:
        if not client.nthreads():
            logging.getLogger(__name__).warning("waiting for a worker to join %s", address)
        try:
            futures = client.map(work, jobs, pure=False)
            for _, result in distributed.as_completed(futures, with_results=True, loop=client.loop):
                if isinstance(result, CancelledError):
                    raise result
                yield result
        except CancelledError as error:
            raise OSError(f"lost the scheduler at {address}; start again to resume") from error
        except (distributed.KilledWorker, ImportError, RuntimeError) as error:
            raise OSError(
                f"the cluster at {address} could not run a cell. Its scheduler and workers need "
                f"this release of gatheory, and enough memory. Dask says: {error}"
            ) from error
