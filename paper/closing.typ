#import "ledger.typ": *

= Limits

Our networks have hundreds or thousands of parameters, and most inputs are synthetic. That buys
controls, many seeds and known answers. It does not show that a finding holds for large models. A
verdict is about the stated settings: "refuted" is a counterexample to a general claim, and
"supported" one case for it.

Stored bits are a lower bound, and they depend on the budget. We tune the learning rate and the number
of rows, but not the schedule or the size of the feedback weights, and a rule might gain from either.
Taking the best of several noisy runs flatters every procedure a little.

Intervals cover the randomness of seeds, and not the choice of task or settings. The tests were written
with the code, some after pilot runs, and were not registered with anyone else. @tab:verdicts marks
the verdicts that lapse once all claims are counted. A narrow one may not
repeat on other seeds.

Capacity says what a procedure can fit on given inputs, and not what it will prefer when the labels
have structure. A capacity that ignores the labels is unlikely to explain generalization by itself @arpit2017.

#let lessons = (
  ("storage", "backprop_stores_most", "supported", [A count of weights says how much a network could
    hold, and the learning rule how much of that is filled. A rule that is proposed in place of
    backpropagation can be judged in bits, without choosing a task.]),
  ("effective_capacity", "optimizers_match_when_tuned", "supported", [Such comparisons need a tuned
    rate on each side, or they measure the rate.]),
  ("effective_capacity", "capacity_beats_parameters", "supported", [Measured capacity is a better guide
    than the count to where test error peaks, until the steps are too few to fit that many random labels.]),
  ("generalization_measures", "capacity_ranks_best", "refuted", [It is no substitute for looking at
    the trained network, whose weights can say more about its generalization gap.]),
).filter(((name, claim, outcome, _)) => holds(name, claim, outcome: outcome))
#if lessons.len() > 0 [
  = Conclusion

  #lessons.map(array.last).join([ ])
]

= Reproducing this paper

In a clone of the project, `make paper` builds this document from nothing, by a Snakemake workflow
@molder2021. This copy has the #build.scale scale of `config.yaml`. `effcap verify` compares a rebuild
with the published tables, and the abstract's numbers come from runs that have the same bits on every
processor. @provenance says where each figure comes from.
