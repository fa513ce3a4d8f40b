"""Every job of a build, from the config alone."""

import typing
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from effcap.errors import InputError
from effcap.files import digest_of, digest_of_file
from effcap.pipeline import published
from effcap.pipeline.catalog import Catalog
from effcap.pipeline.config import Config, paper_studies, plan_of
from effcap.pipeline.job import Job
from effcap.pipeline.project import Project
from effcap.pipeline.study import Part, Study
from effcap.pipeline.training_jobs import Training, TrainingPlanner

TABLES, SUMMARY = "results/tables", "summary.json"


class Plan:
    def __init__(self, project: Project, config: Config, device: str) -> None:
        self.project, self.config, self.device = project, config, device
        self.jobs: dict[str, Job] = {}
        """By receipt; every job comes after those that it needs."""
        self.training: dict[str, Training] = {}
        self.summaries: dict[str, Job] = {}
        self.plots: dict[str, Job] = {}
        general, names = config.general, list(config.settings)
        self.tables = Path(TABLES)
        if general.source == "published":
            folder = published.find(general.scale, [Path(), project.folder])
            self.tables, names = folder / "tables", published.select(folder, general.studies)
        studies: dict[str, Study] = {name: plan_of(name).STUDY for name in names}
        self.studies = dict(sorted(studies.items(), key=_place_in_paper))
        if general.source == "runs":
            catalog = Catalog(general.datasets, general.models, [Path(), project.folder])
            planner = TrainingPlanner(project, catalog, device, general.checkpoint_seconds)
            for name in self.studies:
                self._plan_summary(name, planner.plan(name, config.settings[name]))
        for name in self.studies:
            self._plan_figures(name)
        self._plan_documents()

    def _add(
        self,
        rule: str,
        name: str,
        files: list[str],
        needs: Iterable[Job],
        arguments: dict[str, Any],
        *,
        reads: Any = None,
    ) -> Job:
        """Paths are among the `arguments`, so the key takes `reads`: what those paths hold."""
        needs = list(needs)
        code = self.project.code(rule, *arguments.get("modules", ()))
        portable = {k: v for k, v in arguments.items() if k not in ("tables", "project")}
        key = digest_of(code.key, portable, reads, [job.key for job in needs])
        job = Job(rule, name, key, code.digests, files, [job.receipt for job in needs], arguments)
        self.jobs[job.receipt] = job
        return job

    def _plan_summary(self, name: str, training: Training) -> None:
        self.training[name] = training
        self.jobs |= training.data | {job.receipt: job for job in training.jobs}
        study = self.studies[name]
        files = [f"{TABLES}/{name}/{table}.csv" for table in study.tables]
        files += [f"{TABLES}/{name}/{SUMMARY}", f"results/timings/{name}.csv"]
        files += [f"results/models/{name}/{file}" for file in study.files]
        arguments = {
            "modules": [f"effcap.studies.{name}.{part}" for part in ("plan", "summary")],
            "settings": self.config.settings[name].model_dump(mode="json"),
            "scale": self.config.general.scale,
            "results": training.results,
        }
        self.summaries[name] = self._add("summarize", name, files, training.jobs, arguments)

    def _tables_of(self, names: Iterable[str]) -> tuple[list[Job], dict[str, str]]:
        """The jobs that make these studies' tables, or else the hashes of the published ones."""
        if self.summaries:
            return [self.summaries[name] for name in names], {}
        files = [file for name in names for file in sorted((self.tables / name).iterdir())]
        return [], {str(file.relative_to(self.tables)): digest_of_file(file) for file in files}

    def _plan_figures(self, name: str) -> None:
        figures = self.studies[name].figures
        if strays := [figure for figure in figures if not figure.startswith(name)]:
            raise InputError(
                f"{name}: the figure {strays[0]!r} should start with the study's name."
            )
        files = [f"figures/{figure}.{kind}" for figure in figures for kind in ("pdf", "png")]
        arguments = {
            "modules": [f"effcap.studies.{name}.{part}" for part in ("plan", "figure")],
            "tables": str(self.tables),
        }
        needs, reads = self._tables_of([name])
        self.plots[name] = self._add("plot", name, files, needs, arguments, reads=reads)

    def _plan_documents(self) -> None:
        names = [name for name, study in self.studies.items() if not study.report]
        reports = [name for name, study in self.studies.items() if study.report]
        self.ledger = self.paper = self.report = None
        if names:
            needs, reads = self._tables_of(names)
            files = ["results/claims.csv", "results/latex/numbers.tex", "results/latex/claims.tex"]
            tables = {name: list(self.studies[name].tables) for name in names}
            files += [f"results/latex/{name}/{t}.tex" for name in names for t in tables[name]]
            arguments = {"studies": tables, "tables": str(self.tables)}
            self.ledger = self._add("ledger", "claims", files, needs, arguments, reads=reads)
            self.paper = self._plan_document("paper", "main.typ", "paper/paper.pdf", names)
        for name in reports:
            self.report = self._plan_document("report", f"{name}.typ", "report.pdf", [name])

    def _plan_document(self, name: str, main: str, pdf: str, studies: list[str]) -> Job:
        folder = self.project.folder / "paper"
        sources = [*folder.glob("*.typ"), *folder.glob("*.yml")]
        sources += [file for study in studies for file in folder.glob(f"*/{study}.typ")]
        digests = {str(file.relative_to(folder)): digest_of_file(file) for file in sources}
        arguments = {
            "main": main,
            "sources": digests,
            "project": str(self.project.folder),
            "tables": str(self.tables),
            "studies": [{"name": study, **asdict(self.studies[study])} for study in studies],
            "left_out": len(set(paper_studies()) - set(studies)),
            "scale": self.config.general.scale,
            "source": self.config.general.source,
        }
        summaries, reads = self._tables_of(studies)
        needs = [*summaries, *(self.plots[study] for study in studies)]
        return self._add("typeset", name, [pdf], needs, arguments, reads=reads)

    def stale(self) -> set[str]:
        """The receipts of the jobs that have to run."""
        stale: set[str] = set()
        for receipt, job in self.jobs.items():
            if (not job.keyed and stale.intersection(job.needs)) or not job.is_current():
                stale.add(receipt)
        return stale


def _place_in_paper(item: tuple[str, Study]) -> tuple[int, int, str]:
    name, study = item
    return typing.get_args(Part).index(study.part), study.order, name
