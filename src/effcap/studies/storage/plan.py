"""Settings and tasks. A cell is a rule with one change to the reference; each is tuned alone."""

import math
from collections.abc import Iterator
from typing import Any, Literal, Self

from pydantic import Field, PositiveFloat, PositiveInt, model_validator

from effcap.learning.run import AT_THE_ENDS, Optimizer, Rule, Run, dense
from effcap.pipeline.catalog import Catalog
from effcap.pipeline.study import Choices, Data, Study, StudySettings, Sweep, Task
from effcap.spec import Spec

STUDY = Study(
    title="What a learning rule stores",
    question="How many bits does a learning rule store in a weight?",
    part="capacity",
    order=5,
    tables=("searches", "budgets", "widths", "variants", "batches", "rounding", "real_labels"),
    figures={
        "storage": ("budgets",),
        "storage_settings": ("widths", "variants", "rounding"),
        "storage_real_labels": ("real_labels",),
    },
    job_seconds=12,
    quotes=("budgets",),
)

BACKPROP, FEEDBACK, FROZEN = "backprop", "feedback_alignment", "frozen"
PAIR = (BACKPROP, FEEDBACK)
"""The rules that are also measured under other settings."""
RuleName = Literal["backprop", "sign_symmetric", "direct_feedback", "feedback_alignment", "frozen"]


class RealLabels(Spec):
    dataset: str
    train_rows: PositiveInt
    val_rows: PositiveInt
    test_rows: PositiveInt
    mnist1d_rows: PositiveInt


class Settings(StudySettings):
    seeds_for_all_parts: PositiveInt
    features: PositiveInt
    width: PositiveInt
    steps: PositiveInt
    batch_size: PositiveInt
    rate: PositiveFloat
    sgd_rate: PositiveFloat
    momentum: float = Field(gt=0, lt=1)
    resolution: PositiveFloat
    rules: Choices[RuleName]
    budgets: Sweep[PositiveInt] = Field(min_length=2)
    widths: Sweep[PositiveInt] = Field(min_length=2)
    classes: int = Field(ge=3)
    small_start: PositiveFloat
    batch_steps: PositiveInt
    weight_bits: Sweep[int]
    same_within: float = Field(gt=1)
    kept_share: float = Field(gt=0, lt=1)
    real: RealLabels

    @model_validator(mode="after")
    def _holds_the_reference(self) -> Self:
        if self.steps not in self.budgets or self.width not in self.widths:
            raise ValueError("expected steps among the budgets, and width among the widths")
        if not set(PAIR) <= set(self.rules):
            raise ValueError(f"expected {' and '.join(PAIR)} among the rules")
        if not {4, 8} <= set(self.weight_bits) or min(self.weight_bits) < 2:
            raise ValueError("expected 4 and 8 among the weight_bits, and none below 2")
        return self

    def parameters(self, width: int) -> int:
        """For two classes."""
        return (self.features + 1) * width + (width + 1) * width + width + 1


def plan(settings: Settings, seed: int, catalog: Catalog) -> Iterator[Task]:
    reference = Run(
        model=dense(settings.width, settings.width),
        optimizer=Optimizer(kind="adam", rate=settings.rate),
        seed=seed,
        steps=settings.steps,
        batch_size=settings.batch_size,
        schedule="cosine",
        evaluate_every=AT_THE_ENDS,
        drop_last=True,
    )
    all_parts = seed in sorted(settings.seeds)[: settings.seeds_for_all_parts]
    for rule in settings.rules:
        run = reference.but(rule=Rule(kind=rule))
        for steps in settings.budgets:
            rounding = settings.weight_bits if steps == settings.budgets[-1] else []
            yield _cell(settings, run.but(steps=steps), "budget", steps, weight_bits=rounding)
        if all_parts and rule in PAIR:
            yield from _other_networks(settings, run)
        if all_parts:
            yield from _real_labels(settings, run, catalog)
    if all_parts:
        yield from _other_optimizers(settings, reference)


def _other_networks(settings: Settings, run: Run) -> Iterator[Task]:
    for width in settings.widths:
        # The best number of rows grows with the parameters, so these steps make equal passes.
        steps = settings.steps * settings.parameters(width) // settings.parameters(settings.width)
        if width != settings.width:
            yield _cell(settings, run.but(model=dense(width, width), steps=steps), "width", width)
    hidden = settings.width, settings.width
    yield _cell(settings, run, "variant", "classes", classes=settings.classes)
    yield _cell(settings, run.but(model=dense(*hidden, activation="tanh")), "variant", "tanh")
    small = dense(*hidden, init=settings.small_start)
    yield _cell(settings, run.but(model=small), "variant", "small_start")


def _other_optimizers(settings: Settings, reference: Run) -> Iterator[Task]:
    sgd = Optimizer(kind="sgd", rate=settings.sgd_rate)
    momentum = sgd.but(rate=sgd.rate * (1 - settings.momentum), momentum=settings.momentum)
    yield _cell(settings, reference.but(optimizer=sgd), "variant", "sgd")
    yield _cell(settings, reference.but(optimizer=momentum), "variant", "momentum")
    full = reference.but(optimizer=sgd, batch_size=None, steps=settings.batch_steps)
    small = full.but(batch_size=settings.batch_size)
    yield _cell(settings, full, "batch", "full")
    yield _cell(settings, small, "batch", "equal_steps")
    yield _cell(settings, small.but(steps=None, epochs=full.steps), "batch", "equal_passes")


def _cell(settings: Settings, run: Run, part: str, value: int | str, **options: Any) -> Task:
    width = run.model.options["hidden"][0]
    # Only the search's first guess: a row for each bit that the trained weights might hold.
    trained = width + 1 if run.rule.kind == FROZEN else settings.parameters(width)
    bits = 1 if (run.steps or math.inf) < settings.steps / 4 else 2
    first_rows = bits * trained // (options.get("classes", 2) - 1).bit_length()
    search = {"first_rows": first_rows, "resolution": settings.resolution}
    arguments = {"run": run, "features": settings.features, **search, **options}
    return Task("measure", arguments, {"part": part, "value": str(value), "rule": run.rule.kind})


def _real_labels(settings: Settings, run: Run, catalog: Catalog) -> Iterator[Task]:
    real = settings.real
    held_out = {"val": real.val_rows, "test": real.test_rows}
    sources = {"MNIST-1D": Data("mnist1d"), real.dataset: catalog.data(real.dataset)}
    for (name, source), rows in zip(
        sources.items(), (real.mnist1d_rows, real.train_rows), strict=True
    ):
        arguments = {"run": run, "source": source, "sizes": {"train": rows, **held_out}}
        yield Task("classify", arguments, {"dataset": name, "rule": run.rule.kind})
