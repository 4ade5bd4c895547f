"""Jobs."""

import threading

from judge.engine.pool import Pool, usable_cores


def test_nothing_runs_beside_a_job_that_asked_to_be_alone():
    running, company, pool = set(), [], Pool(2)
    pause = threading.Event()

    def work(worker, item):
        if item % 3:
            running.add(item)
            pause.wait(0.002)
            running.discard(item)
            return
        with worker.run_lock.alone():
            company.extend(running)
            running.add(item)
            pause.wait(0.002)
            running.discard(item)
            company.extend(running)

    with pool.each(work, range(60)) as results:
        assert len(list(results)) == 60
    assert company == []


def test_there_are_never_more_jobs_than_cores():
    assert len(Pool(10_000).workers) == usable_cores()
