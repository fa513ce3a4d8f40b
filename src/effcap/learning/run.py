"""The description of a training run. It needs no torch, so a plan can be made without it."""

from typing import Any, Literal, Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt, model_validator

from effcap.spec import Spec

SplitName = Literal["train", "val", "test"]
AT_THE_ENDS = 2**62
"""As `evaluate_every`: score a run only before its first step and after its last."""


class Model(Spec):
    kind: str
    """A module of `effcap.models`."""
    options: dict[str, Any] = Field(default={})
    """Keyword arguments of that module's `build`."""

    def modules(self) -> tuple[str, ...]:
        return (f"effcap.models.{self.kind}",)


def dense(*hidden: int, **options: Any) -> Model:
    """A multilayer perceptron with these hidden widths; with none, a linear model."""
    return Model(kind="mlp", options={"hidden": list(hidden), **options})


class Optimizer(Spec):
    kind: Literal["sgd", "adam", "adamw"]
    rate: float = Field(gt=0)
    momentum: float = Field(default=0, ge=0, lt=1)
    decay: NonNegativeFloat = 0
    """Added to the gradient by `sgd` and `adam`; applied to the weights by `adamw`."""

    @model_validator(mode="after")
    def _momentum_needs_sgd(self) -> Self:
        if self.momentum and self.kind != "sgd":
            raise ValueError(f"momentum is a setting of sgd, not of {self.kind}")
        return self


class Rule(Spec):
    kind: str = "backprop"
    """A module of `effcap.learning.rules`."""
    options: dict[str, Any] = Field(default={})
    """Keyword arguments of that module's `deltas`."""
    draw: NonNegativeInt = 0
    """Which of the seed's random feedback matrices to use."""

    def modules(self) -> tuple[str, ...]:
        return (f"effcap.learning.rules.{self.kind}",)


class Run(Spec):
    """Everything about a training run but its data, which also decides the loss."""

    model: Model
    optimizer: Optimizer
    rule: Rule = Rule()
    seed: NonNegativeInt = 0
    steps: NonNegativeInt | None = None
    epochs: NonNegativeInt | None = None
    batch_size: PositiveInt | None = 32
    """`None` uses all training rows in every step."""
    schedule: Literal["constant", "cosine"] = "constant"
    dropout: float = Field(default=0, ge=0, lt=1)
    shift: NonNegativeInt = 0
    """Augmentation: move each training image by up to this many pixels."""
    evaluate_every: PositiveInt | None = None
    """Steps between evaluations; `None` evaluates after each epoch."""
    track: tuple[SplitName, ...] = Field(default=("train", "val"), min_length=1)
    """The splits that the curve follows. The final scores cover all splits."""
    angles: bool = False
    """Also follow the angle between the rule's update and the true gradient."""
    patience: PositiveInt | None = None
    """Stop after this many evaluations without a lower validation loss; restore the best."""
    stop_at_error: float | None = Field(default=None, ge=0, le=1)
    """Stop once the training error is this low."""
    stop_at_loss: NonNegativeFloat | None = None
    """Stop once the training loss is this low."""
    precision: Literal["float32", "float64", "bfloat16"] = "float32"

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if (self.steps is None) == (self.epochs is None):
            raise ValueError("give either steps or epochs")
        if self.model.kind != "mlp" and (self.rule.kind != "backprop" or self.angles):
            raise ValueError("learning rules other than backprop, and angles, need a dense model")
        if self.model.kind == "mlp" and self.precision == "bfloat16":
            raise ValueError("dense models train in float32 or float64")
        if self.patience and "val" not in self.track:
            raise ValueError("patience needs 'val' in track")
        if (self.stop_at_error, self.stop_at_loss) != (None, None) and "train" not in self.track:
            raise ValueError("stop_at_error and stop_at_loss need 'train' in track")
        return self
