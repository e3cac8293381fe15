import os
import subprocess
import sys
from pathlib import Path

import pytest

import pagelens

ESSAY = "<p>The tide comes in twice a day.</p>" * 100


def words(text):
    return len(text.split())


def test_the_budget_is_measured_by_the_callers_function():
    part = pagelens.extract(ESSAY, scope="page", max_tokens=100, count_tokens=words)
    assert part.truncated and 80 < words(part.content) <= 100


def test_a_batch_uses_the_function_too():
    options = {"scope": "page", "max_tokens": 100, "count_tokens": words}
    assert list(pagelens.extract_many([ESSAY] * 5, jobs=2, **options)) == [pagelens.extract(ESSAY, **options)] * 5


@pytest.mark.parametrize(("count", "cause"), [(lambda text: 1 / 0, ZeroDivisionError), (str.split, TypeError)])
def test_the_functions_failure_is_the_cause_of_the_error(count, cause):
    with pytest.raises(pagelens.CounterFailedError) as caught:
        pagelens.extract(ESSAY, max_tokens=100, count_tokens=count)
    assert isinstance(caught.value.__cause__, cause)


def test_ctrl_c_in_the_function_is_not_turned_into_an_error():
    def interrupted(text):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        pagelens.extract(ESSAY, max_tokens=100, count_tokens=interrupted)
    with pytest.raises(KeyboardInterrupt):
        list(pagelens.extract_many([ESSAY], max_tokens=100, count_tokens=interrupted))


def test_a_counter_that_is_no_function_is_refused():
    with pytest.raises(pagelens.InvalidOptionError, match="count_tokens"):
        pagelens.extract(ESSAY, count_tokens="o200k")


FORK = """
import os, signal, threading, time, pagelens

def count():
    return pagelens.extract("<p>The tide comes in.", max_tokens=50).content

pagelens.extract("<p>Everything but the vocabulary is loaded.")
loader = threading.Thread(target=count)
started = time.process_time()
loader.start()
while loader.is_alive() and time.process_time() < started + 0.02:
    time.sleep(0.001)
assert loader.is_alive()
if not os.fork():
    signal.alarm(120)
    os._exit(count() != "The tide comes in.")
assert os.wait()[1] == 0
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_a_child_forked_while_the_vocabulary_loads_can_count():
    subprocess.run([sys.executable, "-c", FORK], cwd=Path(pagelens.__file__).parent.parent, check=True)
