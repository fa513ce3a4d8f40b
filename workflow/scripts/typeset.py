"""Compile the paper, or a study's own report."""

from pathlib import Path

from effcap.documents.typesetting import typeset
from effcap.pipeline.execute import execute
from effcap.pipeline.job import Job


def compile_document(job: Job) -> None:
    arguments = job.arguments
    typeset(
        Path(job.files[0]),
        folder=Path(arguments["project"], "paper"),
        sources=arguments["sources"],
        main=arguments["main"],
        tables=Path(arguments["tables"]),
        build={
            **{name: arguments[name] for name in ("studies", "left_out", "scale", "source")},
            "files": sorted(arguments["sources"]),
        },
    )


if __name__ == "__main__":
    execute(compile_document)
