"""After any interruption, the same plain command finishes the build."""

import contextlib
import os
import signal
import subprocess
import time

import psutil
from projects import Project, differing

# Long enough to be caught in the middle of a run.
LONG = {
    "scale": "smoke",
    "studies": ["teacher_gap"],
    "checkpoint_seconds": 0.05,
    "teacher_gap": {
        "seeds": [0],
        "widths": [8, 16],
        "noises": [0.5],
        "feedback_draws": 1,
        "steps": 200_000,
    },
}


@contextlib.contextmanager
def running(project, until, count=1):
    """A build, at the moment when `count` files match the pattern `until`."""
    with (project.folder / "output.txt").open("a") as output:
        build = subprocess.Popen(
            project.command(),
            cwd=project.folder,
            stdout=output,
            stderr=output,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
    try:
        while len(list(project.folder.glob(until))) < count:
            assert build.poll() is None, (project.folder / "output.txt").read_text()
            time.sleep(0.005)
        yield build
        build.wait(timeout=120)
    finally:
        if build.poll() is None:
            os.killpg(build.pid, signal.SIGKILL)


def stored_runs(project):
    files = project.folder.glob("results/runs/*/*.zip")
    return {(file.name, file.stat().st_mtime_ns) for file in files}


def test_a_build_killed_at_several_points_ends_with_the_same_tables(tmp_path):
    undisturbed = Project.fresh(tmp_path / "undisturbed", LONG)
    with running(undisturbed, until="results/data/*.npz") as build:
        os.killpg(build.pid, signal.SIGSTOP)
        second = undisturbed.attempt()
        os.killpg(build.pid, signal.SIGCONT)
    assert build.returncode == 0
    assert second.status != 0
    assert "another build is running" in second.output

    project, finished = Project.fresh(tmp_path / "disturbed", LONG), set()

    def kill_everything(build):
        os.killpg(build.pid, signal.SIGKILL)

    def kill_the_job(build):
        for child in psutil.Process(build.pid).children(recursive=True):
            if child.name().startswith("python"):
                child.kill()

    for until, count, disturb in [
        ("results/checkpoints/*/*/[0-9]*", 1, kill_everything),
        ("results/runs/*/*.zip", 1, kill_the_job),
        ("results/runs/*/*.zip", 2, lambda build: os.killpg(build.pid, signal.SIGINT)),
        ("results/runs/*/*.zip", 3, lambda build: build.kill()),  # its job lives on
        ("results/tables/*/*.csv", 1, kill_everything),
    ]:
        with running(project, until, count) as build:
            disturb(build)
        assert not (project.folder / "paper/paper.pdf").exists()
        assert finished <= stored_runs(project)
        finished = stored_runs(project)

    # A kill lands in the middle of a write only now and then.
    (project.folder / "results/tables/teacher_gap/.angles.csv.1.partial").write_text("noise,")
    (project.folder / "results/receipts/summarize/teacher_gap.json").unlink(missing_ok=True)
    assert not project.build().trained
    assert "resuming at step" in (project.folder / "output.txt").read_text()
    assert not differing(project.tables(), undisturbed.tables())


def test_a_failed_write_loses_nothing(project):
    before = project.tables()
    lost = max(project.folder.glob("results/runs/optimizer_selection/*.zip"))
    lost.unlink()
    # A limit on the size of files stands in for a full disk, for the jobs alone.
    project.replace("workflow/rules/common.smk", 'RUN = "', 'RUN = "ulimit -f 2; ')
    failed = project.attempt("tables")
    assert failed.status != 0
    assert "File too large" in failed.output
    assert "Traceback" not in failed.output
    assert not list(project.folder.glob("results/**/*.partial"))

    project.replace("workflow/rules/common.smk", "ulimit -f 2; ", "")
    assert project.build("tables").trained == {"optimizer_selection/seed0": 1}
    assert not differing(project.tables(), before)


def test_an_edit_during_the_build_is_not_stored_under_the_old_key(tmp_path):
    project = Project.fresh(tmp_path, LONG)
    with running(project, until=".snakemake/effcap/jobs/data/*.json") as build:
        project.append("src/effcap/learning/train.py", "EDITED = True\n")
    assert build.returncode != 0
    assert "train.py was edited during the build" in (tmp_path / "output.txt").read_text()
    assert not stored_runs(project)


def test_a_failed_check_fails_the_build_by_name(project):
    summary = "src/effcap/studies/teacher_gap/summary.py"
    project.replace(
        summary, "claims=claims(", "checks=[Check('one_is_two', '1 = 2', 1, 0)], claims=claims("
    )
    project.append(summary, "from effcap.evidence.checks import Check\n")
    failed = project.attempt()
    assert failed.status != 0
    assert "the check one_is_two failed" in failed.output


def test_bad_config_stops_before_any_job(project):
    failed = project.attempt("--config", "teacher_gap={widhts: [8]}")
    assert failed.status != 0
    assert "teacher_gap.widhts: unknown key. Did you mean 'widths'?" in failed.output
    assert "Traceback" not in failed.output
    assert "Building DAG" not in failed.output
