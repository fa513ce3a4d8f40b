"""Telling the pipeline's own files from users', which it must neither overwrite nor remove."""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from effcap.errors import InputError
from effcap.files import PARTIAL_SUFFIX, digest_of_file, read_json
from effcap.pipeline.job import RECEIPTS, Job
from effcap.pipeline.places import REPORT, WEB_REPORT

CLAIMED = Path(".effcap/outputs")
"""An empty file for each output that a job has begun to write. Receipts go when a job fails."""
_KEY = "[0-9a-f]{16}"
_STORED = re.compile(
    rf"results/(runs/\w+/{_KEY}\.zip|checkpoints/\w+/{_KEY}/[^/]+|data/\w+-{_KEY}\.npz"
    rf"|receipts/(data/|train/\w+/seed).+-{_KEY}\.json)"
)
_PARTIAL = re.compile(rf"/\.([^/]+)\.\d+{re.escape(PARTIAL_SUFFIX)}$")


def claim(job: Job) -> None:
    for file in job.files:
        if not _is_result(file):
            (CLAIMED / file).parent.mkdir(parents=True, exist_ok=True)
            (CLAIMED / file).touch()


def remove_partial_files(job: Job) -> None:
    """Those that a killed run of this job left. Stored runs may be shared, and `prune` has them."""
    for file in map(Path, () if job.keyed else (*job.files, job.receipt)):
        for found in file.parent.glob(f".{glob.escape(file.name)}.*{PARTIAL_SUFFIX}"):
            if Path(_PARTIAL.sub(r"/\1", f"./{found}")) == file:
                found.unlink(missing_ok=True)


def refuse_to_overwrite(jobs: Iterable[Job], project: Path) -> None:
    # A project's paper and figures may come from git, with no receipt.
    in_project = project.samefile(Path())
    for job in jobs:
        for file in job.files:
            exempt = job.keyed or (in_project and file not in (REPORT, WEB_REPORT))
            if not exempt and os.path.lexists(file) and not _is_ours(file, job):
                raise InputError(
                    f"{Path(file).absolute()} is not a file that effcap wrote, and the build "
                    "would overwrite it. Move it, or build in another folder."
                )


def _is_ours(file: str, job: Job) -> bool:
    if _is_result(file):
        return Path(RECEIPTS).is_dir()  # the first build here found these names free
    with suppress(OSError, ValueError, LookupError, TypeError):
        return bool(read_json(Path(job.receipt))["sha256"][file] == digest_of_file(Path(file)))
    return (CLAIMED / file).exists()


def _is_result(file: str) -> bool:
    return file.startswith("results/")


def strangers_in(folders: Iterable[str]) -> Iterator[str]:
    """The files among the stored results that no job can have written."""
    for folder in folders:
        for parent, _, names in os.walk(folder):
            files = (f"{parent}/{name}" for name in names)
            yield from (f for f in files if not _STORED.fullmatch(_PARTIAL.sub(r"/\1", f)))
