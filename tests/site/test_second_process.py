"""Work in a second process must look to the build like work in its own."""

import multiprocessing
import os
import signal
import time
from functools import partial

import pytest

from pagador.errors import InputError, PagadorError
from pagador.site.page import File
from pagador.site.second_process import in_second_process


def counting(finished, progress):
    """It says far more than a pipe holds."""
    for done in range(5000):
        progress("Counting", done, 5000)
    yield File("process", str(os.getpid()))
    yield File("large", bytes(10**6))
    finished.set()


def failing(error, progress):
    yield File("first", "")
    raise error


def dying(progress):
    os._exit(1)


def interrupted(progress):
    signal.raise_signal(signal.SIGINT)
    yield File("after", "")


def endless(progress):
    time.sleep(3600)


def test_it_works_on_while_nobody_listens_and_then_gives_every_step_and_file():
    finished, steps = multiprocessing.Event(), []
    with in_second_process(partial(counting, finished)) as collect:
        assert finished.wait(120)
        process, large = collect(lambda *step: steps.append(step))
    assert steps == [("Counting", done, 5000) for done in range(5000)]
    assert process.content != str(os.getpid())
    assert large == File("large", bytes(10**6))


@pytest.mark.parametrize(
    ("work", "error", "said"),
    [
        (partial(failing, InputError("No such rulebook.")), InputError, "^No such rulebook.$"),
        (partial(failing, KeyError("decks")), RuntimeError, "(?s)in failing.*KeyError: 'decks'"),
        (dying, PagadorError, "second process was stopped"),
    ],
)
def test_a_failure_reaches_the_first_process(work, error, said):
    with in_second_process(work) as collect, pytest.raises(error, match=said):
        list(collect(None))


def test_ctrl_c_is_left_to_the_first_process_which_stops_the_second():
    with in_second_process(interrupted) as collect:
        assert list(collect(None)) == [File("after", "")]
    before = multiprocessing.active_children()
    with pytest.raises(KeyboardInterrupt), in_second_process(endless):
        raise KeyboardInterrupt
    assert set(multiprocessing.active_children()) <= set(before)
