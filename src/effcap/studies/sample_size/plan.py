"""Settings and tasks: a network and a linear model on nested training sets; shapes at one size."""

import itertools
from collections.abc import Iterator
from typing import Any, Self

from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

from effcap.learning.run import AT_THE_ENDS, Optimizer, Run, dense
from effcap.pipeline.catalog import Catalog
from effcap.pipeline.study import Data, Study, StudySettings, Sweep, Task
from effcap.spec import Spec

STUDY = Study(
    title="More data, same network",
    question="Does more data lower the test error, and close the gap between the losses?",
    part="memorization",
    order=30,
    tables=("sizes", "diagnoses", "shapes"),
    figures={"sample_size": ("sizes", "shapes")},
    job_seconds=8,
)


class TeacherSettings(Spec):
    rows: PositiveInt
    features: PositiveInt
    noise: NonNegativeFloat


class Settings(StudySettings):
    dataset: str | None
    teacher: TeacherSettings
    model: str | None
    hidden: list[PositiveInt]
    sizes: Sweep[PositiveInt]
    val_rows: PositiveInt
    test_rows: PositiveInt
    rate: PositiveFloat
    decay: NonNegativeFloat
    batch_size: PositiveInt
    epochs: PositiveInt
    logistic_steps: PositiveInt
    widths: Sweep[PositiveInt]
    depths: Sweep[PositiveInt]
    shape_rows: PositiveInt

    @model_validator(mode="after")
    def _enough_rows(self) -> Self:
        needed = max(*self.sizes, self.shape_rows) + self.val_rows + self.test_rows
        if self.dataset is None and self.teacher.rows < needed:
            raise ValueError(f"expected teacher.rows to be at least {needed}, for all three splits")
        return self


def plan(settings: Settings, seed: int, catalog: Catalog) -> Iterator[Task]:
    teacher = Data("halfspace", {"seed": seed, **settings.teacher.model_dump()})
    source = catalog.data(settings.dataset) if settings.dataset else teacher

    def task(run: Run, rows: int, **labels: Any) -> Task:
        sizes = {"train": rows, "val": settings.val_rows, "test": settings.test_rows}
        return Task("fit", {"run": run, "source": source, "sizes": sizes}, {"rows": rows, **labels})

    network = Run(
        model=catalog.model(settings.model) if settings.model else dense(*settings.hidden),
        optimizer=Optimizer(kind="adamw", rate=settings.rate, decay=settings.decay),
        seed=seed,
        epochs=settings.epochs,
        batch_size=settings.batch_size,
    )
    for rows in settings.sizes:
        yield task(network, rows, model="network")
        yield task(logistic(rows, settings.logistic_steps, seed), rows, model="logistic")
    ends_only = network.but(evaluate_every=AT_THE_ENDS)
    for width, depth in itertools.product(settings.widths, settings.depths):
        run = ends_only.but(model=dense(*[width] * depth))
        yield task(run, settings.shape_rows, model="shape", width=width, depth=depth)


def logistic(rows: int, steps: int, seed: int) -> Run:
    """Logistic regression under a standard normal prior, solved by full-batch Adam."""
    return Run(
        model=dense(),
        optimizer=Optimizer(kind="adam", rate=1, decay=1 / rows),
        seed=seed,
        steps=steps,
        batch_size=None,
        schedule="cosine",
        evaluate_every=AT_THE_ENDS,
    )
