from vsvm_gui.solvers.monitor import Progress
from vsvm_gui.solvers.time_left import TimeLeft, portion


def estimates(*reports):
    times = iter([0, *(time for time, *_ in reports)])
    time_left = TimeLeft(lambda: next(times))
    return [time_left(Progress(done, total)) for _, done, total in reports]


def test_the_estimate_waits_for_evidence_and_then_counts_down():
    assert estimates((5, 0, 10), (5.5, 0, 10), (35, 1, 10), (245, 8, 10), (265, 8, 10), (400, 8, 10)) == [
        *("", "", "about 4 min left"),
        *("about 1 min left", "about 40 s left", "about 30 s left"),
    ]


def test_new_work_starts_a_new_estimate():
    assert estimates((0, 0, 4), (100, 3, 4), (101, 0, 50), (103, 25, 50))[2:] == ["", "about 2 s left"]


def test_portions_make_one_bar_that_never_goes_back():
    seen = []
    second = portion(seen.append, 0.2, 0.6)
    for progress in (Progress(), Progress(1, 2, stage="Voting"), Progress(0, 9), Progress(9, 9)):
        second(progress)
    assert [progress.done / progress.total for progress in seen] == [0.2, 0.4, 0.4, 0.6]
    assert seen[1].stage == "Voting"
