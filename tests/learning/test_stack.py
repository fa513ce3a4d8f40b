import numpy as np
import pytest
import torch
from learning import learning_cases as cases

from effcap.learning import batches, tape
from effcap.learning import train as training
from effcap.learning.run import Optimizer, Rule, dense
from effcap.learning.train import train
from effcap.streams import stream

OPTIMIZERS = [
    Optimizer(kind="sgd", rate=0.1),
    Optimizer(kind="sgd", rate=0.05, momentum=0.9),
    Optimizer(kind="sgd", rate=0.05, momentum=0.9, decay=0.1),
    Optimizer(kind="adam", rate=0.01),
    Optimizer(kind="adam", rate=0.01, decay=0.1),
    Optimizer(kind="adamw", rate=0.01, decay=0.5),
]


def assert_matches_torch(result, data, forward=None):
    network, losses = cases.plain_training(result.run, data, forward)
    np.testing.assert_allclose(result.curve["train_loss"], losses, rtol=1e-11)
    cases.assert_same_weights(result.weights, network.state_dict())
    for name, split in data.splits.items():
        expected = cases.score(network, split, data.classes)
        assert result.scores[f"{name}_loss"] == pytest.approx(expected, rel=1e-11)


@pytest.mark.parametrize("classes", [0, 2, 3])
def test_a_stack_of_all_optimizers_matches_torch_step_for_step(classes):
    data = cases.data(classes)
    runs = [cases.run(optimizer=o, seed=i, evaluate_every=1) for i, o in enumerate(OPTIMIZERS)]
    for result in train(runs, data):
        assert_matches_torch(result, data)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_a_sweep_of_rates_and_decays_matches_torch(optimizer):
    data, run = cases.data(), cases.run(evaluate_every=1, schedule="cosine")
    sweep = [optimizer.but(rate=optimizer.rate / k, decay=optimizer.decay * k) for k in (1, 2, 3)]
    for result in train([run.but(optimizer=one) for one in sweep], data):
        assert_matches_torch(result, data)


@pytest.mark.parametrize(
    "changes",
    [
        {"model": dense()},
        {"model": dense(4, 1, 3, activation="tanh", init="fan_in")},
        {"model": dense(4, activation="linear", bias=False, init=0.3)},
        {"batch_size": None},
        {"batch_size": 1},
        {"schedule": "cosine"},
        {"track": ("train",)},
    ],
)
def test_other_layouts_batches_and_schedules_match_torch(changes):
    data = cases.data(shape=(2, 3, 3))
    (result,) = train([cases.run(optimizer=cases.ADAM, evaluate_every=1, **changes)], data)
    assert_matches_torch(result, data)


@pytest.mark.parametrize("activation", ["relu", "tanh"])
def test_dropout_matches_torch_given_the_same_masks(activation):
    data, run = cases.data(), cases.run(model=dense(7, 6, activation=activation), evaluate_every=1)
    for result in train([run.but(dropout=rate) for rate in (0, 0.25, 0.5)], data):
        rng, rate = stream(run.seed, "dropout"), result.run.dropout

        def forward(network, x, rng=rng, rate=rate):
            kept = torch.tensor(rate <= rng.random((13, len(x)), np.float32).T)
            for layer, mask in zip(network.layers, kept.split([7, 6], 1), strict=False):
                x = network.activation(layer(x)) * mask / (1 - rate)
            return network.layers[-1](x)

        assert_matches_torch(result, data, forward)


@pytest.mark.parametrize(
    "kind", ["backprop", "feedback_alignment", "node_perturbation", "sign_symmetric", "traffic"]
)
def test_a_run_gives_the_same_result_alone_and_in_a_stack(kind):
    first, second = cases.data(shape=(1, 3, 3)), cases.data(shape=(1, 3, 3), seed=1)
    datasets = [first, second, first.with_labels(second.train.y), first]
    options = {"predictor": "task", "noise": 0.1} if kind == "traffic" else {}
    run = cases.run(rule=Rule(kind=kind, options=options), steps=14, shift=1, evaluate_every=2)
    runs = [
        run.but(seed=1, optimizer=cases.ADAM.but(rate=0.3), patience=1),
        run.but(seed=2, dropout=0.3),
        run.but(seed=1, rule=run.rule.but(draw=1), dropout=0.1),
        run.but(seed=3, stop_at_error=1),
    ]
    together = train(runs, datasets)
    assert len({result.steps for result in together}) == 3
    for result, one, data in zip(together, runs, datasets, strict=True):
        cases.assert_same_result(result, train([one], data)[0])


def test_a_stack_too_large_for_the_cache_trains_in_parts(monkeypatch):
    data, runs = cases.data(), [cases.run(seed=seed) for seed in range(5)]
    whole = train(runs, data)
    monkeypatch.setattr(training, "STACK_WEIGHTS", 200)
    assert list(training._stacks(runs, [data] * 5, "cpu")) == [[0, 1], [2, 3], [4]]
    for ours, expected in zip(train(runs, data), whole, strict=True):
        cases.assert_same_result(ours, expected)


def test_scores_add_up_over_uneven_chunks():
    data = cases.data(rows=301)
    (result,) = train([cases.run(model=dense(2000), steps=1)], data)
    expected = cases.score(result.network(), data.train, data.classes)
    assert result.scores["train_loss"] == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize("direct_product", [0, 10_000])  # torch's kernels, as on CUDA; and blocks
def test_every_kernel_of_a_recorded_step_matches_torch(monkeypatch, direct_product):
    monkeypatch.setattr(tape, "DIRECT_PRODUCT", direct_product)
    data, run = cases.data(), cases.run(model=dense(37, 33), evaluate_every=1)
    for result in train([run, run.but(seed=1)], data):
        assert_matches_torch(result, data)


@pytest.mark.parametrize("cells", [1, 200, 700, 3000])
def test_batches_do_not_depend_on_how_many_are_gathered_at_once(monkeypatch, cells):
    data, run = cases.data(shape=(1, 3, 3)), cases.run(steps=40, shift=1)
    (expected,) = train([run], data)
    monkeypatch.setattr(batches, "GATHER_CELLS", cells)
    cases.assert_same_result(train([run], data)[0], expected, tolerance=0)
