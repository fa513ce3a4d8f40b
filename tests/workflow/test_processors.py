import itertools
import os
import re

import pytest
from projects import Project, needs, run


@pytest.mark.parametrize(("arguments", "at_once"), [((), 1), (("--resources", "processors=2"), 2)])
def test_training_jobs_are_limited_to_the_processors(tmp_path, arguments, at_once):
    needs(hasattr(os, "sched_setaffinity"), "needs Linux, to take processors away")
    config = {"scale": "smoke", "studies": ["minimum_norm"], "minimum_norm": {"seeds": [0, 1, 2]}}
    command = Project.fresh(tmp_path, config).command("tables", *arguments, cores=8)
    one = {min(os.sched_getaffinity(0))}
    outcome = run(command, tmp_path, preexec_fn=lambda: os.sched_setaffinity(0, one))
    assert outcome.status == 0, outcome.output[-4000:]
    events = re.findall(r"(rule train:)|\(Rule: train\)", outcome.output)
    assert max(itertools.accumulate(1 if started else -1 for started in events)) == at_once
