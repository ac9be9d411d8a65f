"""Part of a build, done in a second process while the first gets on with its own."""

import logging
import multiprocessing
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection
from typing import TypeAlias

from pagador.errors import PagadorError
from pagador.site.context import Progress
from pagador.site.page import File

Work: TypeAlias = Callable[[Progress | None], Iterator[File]]


@contextmanager
def in_second_process(work: Work) -> Iterator[Work]:
    """Start `work` now. What is yielded gives its steps and its files as `work` itself would."""
    inbox, outbox = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.Process(target=_do, args=(work, inbox, outbox), daemon=True)

    def collect(progress: Progress | None) -> Iterator[File]:
        while True:
            try:
                message = inbox.recv()
            except (EOFError, OSError):
                raise PagadorError(
                    "The build's second process was stopped. The computer may be short of memory."
                ) from None
            match message:
                case None:
                    return
                case File():
                    yield message
                case Exception():
                    raise message
                case (step, done, total) if progress:
                    progress(step, done, total)

    with inbox:
        with outbox:
            process.start()
        try:
            yield collect
        finally:
            process.kill()
            process.join()


def _do(work: Work, inbox: Connection, outbox: Connection) -> None:
    # The first process speaks to the user, and stops this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    logging.disable()
    inbox.close()
    first = multiprocessing.parent_process()

    # A thread does the sending, so that the work never waits for the first process to read.
    with ThreadPoolExecutor(1) as sender:

        def progress(step: str, done: int, total: int) -> None:
            if first and not first.is_alive():
                sys.exit()
            sender.submit(outbox.send, (step, done, total))

        try:
            for file in work(progress):
                sender.submit(outbox.send, file)
            sender.submit(outbox.send, None)
        except PagadorError as error:
            sender.submit(outbox.send, error)
        except Exception:  # not every exception can be pickled, and no traceback can
            sender.submit(outbox.send, RuntimeError(traceback.format_exc()))
