#import "../lib.typ": *
#let s = study("diagnosis")
#let (settings, claims) = (s.settings, s.claims)
#let share(rule, level) = percent(rows(s, "scores", rule: rule).first().at(level + "_share"))

#topic[Question] A training and a validation curve are supposed to tell what to try next. The
textbook rule reads their last points: underfitting if the training loss is over 0.1; else
overfitting if the gap is over 0.05; else trained too long if the validation loss is 10% above its
minimum; else well fit. It is usually shown on curves drawn to suit it. It calls NaN well fit, calls
a training loss of 0.2 under a validation loss of 5 underfitting, and changes its mind with the
loss's units. Can a rule do better on real runs?

#topic[Method] Our rule, which `effcap diagnose` applies, uses only ratios: whether the smoothed
validation loss has risen or still falls by more than its own noise, how wide the gap is as a share
of that loss, and how much of the training loss is gone. We set its thresholds on constructed curves,
a few public logs and pilot runs with other seeds. To score both rules we train #num(s.numbers.runs)
networks with one hidden layer: #settings.seeds.len() seeds of three problems (#raw(settings.dataset),
a noisy binary rule and a regression), with #listed(settings.sizes, last: " or ") rows, width
#listed(settings.widths, last: " or "), #listed(settings.steps, last: " or ") steps, and rate
#listed(settings.rates, last: " or "). For each we find the truth by trying every remedy:
#settings.factor times the width, the steps or the rows, a weight decay of #exact(settings.decay),
stopping at the best validation loss, and no change. A remedy is right if its test loss is within
#percent(settings.tolerance, decimals: 0) of the best one's. The textbook rule never advises more
time, so the claim scores only the _direction_: fit more (capacity, time), restrain the fit (data,
decay, an earlier stop), or change nothing.

#plot("diagnosis")[
  (a) How often the advised direction, and the advised remedy itself, is right. "Rescaled" multiplies
  all losses by #exact(settings.other_units). (b, c) Runs by the advice that they got and the remedy
  that proved best.
]

#topic[Result] Our rule finds the direction in #share("ours", "direction") of the runs and the
textbook's in #share("textbook", "direction") (@fig:diagnosis).
#finding(
  claims.advice_beats_textbook_rule,
  supported: [Ours is ahead, by],
  refuted: [Ours is not ahead: the difference is],
  inconclusive: [These runs do not tell them apart: the difference is],
)
#estimate(claims.advice_beats_textbook_rule, format: points) points. With the losses multiplied by
#exact(settings.other_units), which changes no run and none of our verdicts, the textbook rule scores
#share("textbook, rescaled", "direction").
#finding(
  claims.advice_beats_constant_advice,
  supported: [The curves do carry information: our rule beats either constant advice by at least],
  refuted: [Constant advice does as well as our rule, whose lead is],
  inconclusive: [We cannot show that our rule beats constant advice; its less certain lead is],
)
#estimate(claims.advice_beats_constant_advice, format: points) points. The remedy itself is right in
#share("ours", "remedy") of the runs for our rule, and in #share("textbook", "remedy") for the
textbook's. Of the runs, #num(s.numbers.diverged) diverged.

#topic[Limits] The shares depend on our mix of runs and on how strong each remedy is: more rows can
cost far more than more steps. A curve that still falls shows that time will help, but not whether a
wider network would help more. Nor can any curve tell a model that is too small from data that is
mostly noise.
