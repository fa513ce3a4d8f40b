"""Plain advice. Each sentence is chosen by a measurement, and quotes it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import pandas as pd

from effcap.data.target import RARE_CLASS
from effcap.evidence.intervals import by_seed
from effcap.measures.diagnosis import Verdict, diagnose
from effcap.studies.audit.comparison import CONSTANT, Comparison, best_of
from effcap.studies.audit.plan import LINEAR, NETWORK, YOURS, Settings
from effcap.studies.audit.wording import model_name, regularizer_name, subject_name

Advice = tuple[str, str]
"""What to do, and why."""
SUSPICIOUS_SKILL = 0.999
NAMED_CLASSES = 5


@dataclass(frozen=True)
class Adviser:
    settings: Settings
    comparison: Comparison
    selected: int
    tables: Mapping[str, pd.DataFrame]
    learning_runs: pd.DataFrame

    def advice(self) -> list[Advice]:
        compared = self.comparison
        constant = compared.best(CONSTANT)
        learned = compared.gain > self.settings.negligible * compared.table.val_loss[constant]
        if not learned or not compared.beats(best_of(compared.table), constant):
            nothing = (
                "No model here learns much from these features.",
                f"The best validation loss is {self._loss(best_of(compared.table))}, against "
                f"{self._loss(constant)} for a constant. Check the target and the dropped "
                "columns, and look for better features or more rows before a larger model.",
            )
            return [nothing, *self._memory(), *self._rare_classes()]
        return [
            *self._doubts(),
            *self._your_model(),
            *self._size(),
            *self._regularization(),
            *self._stopping(),
            *self._rows(),
            *self._memory(),
            *self._rare_classes(),
        ]

    def _loss(self, candidate: int) -> str:
        return f"{self.comparison.table.val_loss[candidate]:.3g}"

    def _name(self, candidate: int) -> str:
        row = self.comparison.table.loc[candidate]
        return model_name(row.family, row.width, self.settings)

    def _doubts(self) -> Iterator[Advice]:
        test = self.tables["test"].iloc[-1]
        if not test.beats_constant:
            yield (
                "Do not rely on the selected model yet.",
                f"On {test.test_rows:,} test rows its loss is not measurably below a constant's, "
                "so its lead on validation rows may be luck.",
            )
        elif test.skill > SUSPICIOUS_SKILL:
            yield (
                "Check that no column gives the target away.",
                f"The selected model removes over {SUSPICIOUS_SKILL:.1%} of the test loss.",
            )

    def _your_model(self) -> Iterator[Advice]:
        if not self.settings.model:
            return
        yours, rival = self.selected, self.comparison.best(LINEAR, NETWORK)
        if self.comparison.beats(yours, rival):
            verdict = "Your model beats the standard ones."
        elif self.comparison.beats(rival, yours):
            verdict = "A standard model does better than yours."
        else:
            verdict = "Your model is as good as the standard ones."
        why = f"Its validation loss is {self._loss(yours)}, against {self._loss(rival)} for"
        yield verdict, f"{why} the best of them, the {self._name(rival)}."

    def _size(self) -> Iterator[Advice]:
        compared, networks = self.comparison, self.comparison.among(NETWORK)
        linear, best = compared.best(LINEAR), compared.best(NETWORK)
        if not compared.beats(best, linear):
            if not compared.beats(self.selected, linear):
                yield (
                    "A linear model is enough.",
                    f"Its validation loss is {self._loss(linear)}, against {self._loss(best)} "
                    f"for the best standard network and {self._loss(compared.best(CONSTANT))} "
                    "for a constant.",
                )
            return
        by_width = [best_of(rows) for _, rows in networks.groupby("width")]
        enough = next(each for each in by_width if not compared.beats(best, each))
        why = f"Its validation loss is {self._loss(enough)}, against {self._loss(linear)} for a "
        if enough == by_width[-1]:
            yield f"Use a {self._name(enough)}, or try a wider one.", f"{why}linear model."
        else:
            rest = f"linear model and {self._loss(best_of(networks.loc[by_width[-1:]]))} for the"
            yield f"A {self._name(enough)} is enough.", f"{why}{rest} widest."

    def _regularization(self) -> Iterator[Advice]:
        table = self.comparison.table
        chosen = table.loc[self.selected]
        alike = table[table.model == chosen.model]
        plain = alike[(alike.decay == 0) & (alike.dropout == 0)]
        if plain.empty or len(plain) == len(alike):
            return
        bare, other = best_of(plain), best_of(alike.drop(plain.index))
        name = regularizer_name(table.decay[other], table.dropout[other])
        why = f"With {name} the selected model's validation loss is {self._loss(other)}"
        helps = self.comparison.beats(other, bare)
        yield (
            f"Use {name}." if helps else "Added regularization gains little.",
            f"{why}; with early stopping alone, {self._loss(bare)}.",
        )

    def _stopping(self) -> Iterator[Advice]:
        curves, subject = self.tables["random_labels"], subject_name(self.settings)
        curve = curves[curves.labels == "true labels"]
        found = diagnose(curve.train_loss, curve.val_loss, train_at=curve.step, val_at=curve.step)
        if found.verdict == Verdict.DIVERGED:
            yield "Lower the learning rate.", f"At {self.settings.rate:g}, {subject} diverged."
            return
        last, lowest = curve.val_loss.iloc[-1], curve.val_loss.min()
        overfits = found.verdict in (Verdict.OVERFITTING, Verdict.TRAINED_TOO_LONG)
        if overfits and last - lowest > self.settings.negligible * self.comparison.gain:
            yield (
                f"Stop early: {subject} overfits if left to run.",
                f"On {curve.rows.iloc[0]:,.0f} rows its validation loss goes from {lowest:.3g} at "
                f"step {found.best_at:,.0f} to {last:.3g} at step {curve.step.iloc[-1]:,}.",
            )
        best_step = self.comparison.table.best_step[self.selected]
        if best_step > 0.9 * self.settings.steps:
            yield (
                "Longer training may help.",
                f"The selected model's best step was {best_step:,.0f} of {self.settings.steps:,}.",
            )

    def _rows(self) -> Iterator[Advice]:
        curve = self.tables["learning_curve"]
        if len(curve) < 2:
            return
        fewer, more = curve.iloc[-2], curve.iloc[-1]
        losses = by_seed(self.learning_runs, "share", "val_loss")
        helps = self.comparison.matters(losses[fewer.share] - losses[more.share])
        yield (
            "More rows should help." if helps else "The last rows added little.",
            f"From {fewer.rows:,.0f} to {more.rows:,.0f} training rows, the validation loss of "
            f"{subject_name(self.settings)} goes from {fewer.val_loss:.3g} to {more.val_loss:.3g}.",
        )

    def _memory(self) -> Iterator[Advice]:
        measured, subject = self.tables["capacity"], subject_name(self.settings)
        own = measured[
            (measured.family == YOURS) | (measured.width == self.settings.reference_width)
        ]
        found, rows = own.iloc[0], self.tables["data"].train_rows[0]
        if found.at_least:
            yield (
                "Judge by held-out rows only.",
                f"Given random labels, {subject} fits all {found.capacity:,} distinct training "
                "rows, so a low training error says nothing.",
            )
        elif 2 * found.capacity >= rows:
            yield (
                "Judge by held-out rows only.",
                f"Given random labels, {subject} fits {found.capacity:,} of the {rows:,} training "
                "rows, so a low training error says little.",
            )
        else:
            yield (
                "There are more rows than can be memorized.",
                f"Given random labels, {subject} fits {found.capacity:,} rows in this budget, and "
                f"there are {rows:,}. A wider network, or longer training, would fit more.",
            )

    def _rare_classes(self) -> Iterator[Advice]:
        classes = self.tables["classes"]
        rare = classes[classes.rows < RARE_CLASS].sort_values("rows", kind="stable")
        if len(rare):
            names = [f"“{name}” ({n})" for name, n in zip(rare["class"], rare.rows, strict=True)]
            more = f", and {len(names) - NAMED_CLASSES:,} more" if names[NAMED_CLASSES:] else ""
            yield (
                "Collect more of the rare classes, or merge them.",
                f"These have under {RARE_CLASS} rows, too few to learn or to test: "
                f"{', '.join(names[:NAMED_CLASSES])}{more}.",
            )
