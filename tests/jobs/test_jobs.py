import multiprocessing
import os
import subprocess
import sys
import time
from contextlib import closing
from functools import partial

import numpy as np
import pytest

from game.core.errors import GameError
from game.core.progress import unreported, without_report
from game.core.rules import Rules
from game.jobs.jobs import Jobs, Question, Stopped
from game.jobs.pool import Pool

from ..needs import ROOT
from ..storage.test_faults import eventually

ORPHANING_WINDOW = """
import os, time
from functools import partial
from game.jobs.jobs import Jobs, Question

jobs = Jobs()
Question(jobs).ask(partial(print, "working", flush=True), id)
Question(jobs).ask(partial(time.sleep, 600), id)
time.sleep(600)
"""


@pytest.fixture
def worker():
    with closing(Jobs()) as worker:
        yield worker


def ask(worker, work):
    answers, deadline = [], time.monotonic() + 30
    Question(worker).ask(work, answers.append, lambda cause: answers.append(f"failed: {cause}"))
    while worker.busy:
        assert time.monotonic() < deadline
        time.sleep(0.005)
        worker.deliver()
    return answers[0]


def test_jobs_run_in_one_other_process(worker):
    assert os.getpid() != ask(worker, os.getpid) == ask(worker, os.getpid)


def test_a_running_job_can_be_canceled(worker, tmp_path):
    begun = tmp_path / "begun"
    work = partial(exec, f"open({str(begun)!r}, 'w').close(); import time; time.sleep(600)")
    job = worker.on_worker(partial(without_report, work), pytest.fail, pytest.fail)
    while not begun.exists():
        time.sleep(0.005)
    job.cancel()
    assert ask(worker, partial(abs, -3)) == 3


def halfway_for_ever(report):
    while True:
        report(0.5)
        time.sleep(0.005)


def refused(report):
    raise GameError("no")


def faulty(report):
    return 1 / 0


def start(jobs, where, work, then, *failed):
    if where == "pool":
        return jobs.on_pool(lambda pool, report: next(pool.run([(work, 1)], report)), then, *failed)
    return {"worker": jobs.on_worker, "thread": jobs.on_thread}[where](work, then, *failed)


@pytest.mark.parametrize("where", ["worker", "thread", "pool"])
def test_every_job_has_progress_cancel_and_a_failure_that_is_read(worker, where):
    job = start(worker, where, halfway_for_ever, pytest.fail, pytest.fail)
    eventually(lambda: job.progress == 0.5)
    job.cancel()
    assert (job.ended.wait(30), job.pending, worker.deliver()) == (True, False, None)
    for work, error in ((refused, GameError), (faulty, (ZeroDivisionError, RuntimeError))):
        assert start(worker, where, work, pytest.fail).ended.wait(30)
        with pytest.raises(error):
            worker.deliver()


def test_a_failure_is_told_even_if_the_answer_was_no_longer_wanted(worker):
    job = worker.on_thread(refused, pytest.fail)
    assert job.ended.wait(30)
    job.drop_answer()
    with pytest.raises(GameError):
        worker.deliver()


def test_a_job_that_is_stopped_may_still_answer(worker):
    def so_far(report):
        with pytest.raises(Stopped):
            halfway_for_ever(report)
        return "half"

    job = worker.on_thread(so_far, (answers := []).append)
    job.stop()
    assert (job.ended.wait(30), worker.deliver(), answers) == (True, None, ["half"])


def test_a_request_that_cannot_be_met_comes_back_as_its_cause(worker):
    assert "failed: a board has 1 to 1000" in ask(worker, partial(Rules, 0, 0, 0))


def test_a_fault_in_a_job_is_raised_in_the_window(worker):
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        ask(worker, partial(divmod, 1, 0))


def test_a_process_that_dies_is_reported_and_replaced(worker):
    assert "stopped" in ask(worker, partial(os._exit, 1))
    assert ask(worker, partial(abs, -3)) == 3


@pytest.fixture
def killed_at_birth(monkeypatch):
    kind = multiprocessing.get_context("spawn").Process
    start = kind.start
    monkeypatch.setattr(kind, "start", lambda process: (start(process), process.kill()))


@pytest.mark.parametrize("size", [1, 5_000_000])
def test_a_process_that_dies_while_starting_is_reported_whatever_it_was_to_be_sent(
    killed_at_birth, worker, size
):
    work = partial(len, bytes(size))
    assert "stopped" in ask(worker, work)
    with pytest.raises(GameError, match="stopped"), Pool(always_elsewhere=True) as pool:
        list(pool.run([(partial(without_report, work), 1)] * 3, unreported))


def test_the_process_does_not_outlive_a_killed_window():
    window = subprocess.Popen([sys.executable, "-c", ORPHANING_WINDOW], cwd=ROOT, stdout=subprocess.PIPE)
    assert window.stdout.readline().strip() == b"working"
    window.kill()
    assert window.communicate(timeout=30)[0] == b""  # the pipe closes only when the worker has ended too


def test_large_arrays_go_there_and_come_back_whole_and_writable(worker):
    numbers = np.arange(700_001)
    answer = ask(worker, partial(np.add, numbers, 1))
    answer -= 1
    assert (answer == numbers).all()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not delete a folder that is in use")
def test_it_starts_although_the_launch_folder_was_deleted(worker, tmp_path, monkeypatch):
    (tmp_path / "gone").mkdir()
    monkeypatch.chdir(tmp_path / "gone")
    (tmp_path / "gone").rmdir()
    assert ask(worker, partial(abs, -3)) == 3
