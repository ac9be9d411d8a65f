"""Workers on a Dask cluster, which plays again any chunk that a dying worker takes with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pagador.errors import InputError
from pagador.simulation.chunks import Workers
from pagador.spelling import show

PATIENCE = 10  # seconds, for the scheduler to answer and then for it to have a worker


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    with _connect(address) as client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError:
            raise InputError(f"The Dask scheduler at {show(address)} has no workers.") from None
        threads = sum(client.nthreads().values())
        yield Workers(client.get_executor(pure=False), threads, lambda: client.status == "running")


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise InputError(
            "A scheduler needs Dask, which is in the extra `cluster`: in pagador's folder, "
            'run pip install ".[cluster]".'
        ) from None
    client: Any = distributed.Client
    try:
        # Dask would guess at whatever an address lacks, and connect there.
        host, port = distributed.comm.addressing.get_address_host_port(address)
        if not host or not 0 < port < 2**16:
            raise ValueError(address)
    except (ValueError, NotImplementedError):
        raise InputError(
            f"A scheduler's address is such as tcp://HOST:8786, not {show(address)}."
        ) from None
    try:
        return client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, TypeError, RuntimeError) as error:
        cause = error.__cause__ or error
        raise InputError(f"No Dask scheduler answers at {show(address)} ({cause}).") from None
