#import "../lib.typ": *
#let s = study("effective_capacity")
#let (settings, claims, numbers) = (s.settings, s.claims, s.numbers)
#let (search, reference, peak) = (settings.search, settings.reference, settings.peak)
#let whole(x) = fixed(x, 0)
// Claims are tested on base-2 logarithms, and told as factors.
#let factor(x, digits: 2) = if x == none { "–" } else { num(calc.pow(2.0, x), digits: digits) }

#topic[Question] Courses equate a network's capacity with its number of parameters, and show it by
widening one network under one training procedure, where the two do rise together. But a function
that training cannot reach might as well not exist, so what counts is the _effective_ capacity, of
model and training together @goodfellow2016. Can it be measured, and does the parameter count
determine it?

#topic[Method] The effective capacity of a training procedure (model, optimizer, regularizers,
learning rule and budget) is the largest number of randomly labelled rows that it fits to a
training error of #percent(search.error, decimals: 0). This is the measure of
#cite(<nakkiran2019>, form: "prose") with the task's labels replaced by coin flips @zhang2017, so that
only memorizing helps. We double or halve the rows until one size is fitted and another is not, and
bisect until the two are within #percent(search.resolution, decimals: 0). A search that fits all
#num(search.most) rows gives only a lower bound and decides no claim; #num(numbers.limited) of
#num(numbers.searches) did. We give geometric means over #settings.seeds.len() seeds.

One case has a known answer: a hyperplane through the origin of $d$ dimensions separates $2d$
randomly labelled rows on average @cover1965. Training a linear classifier to zero error, we measure
#rows(s, "published").map(row => [#fixed(row.ours, 1) for $2d = #row.published$]).join(", ", last: " and ").

The reference procedure trains a #(reference.features, reference.width, reference.width, 1).map(str).join("-")
ReLU network on normal inputs, by #num(reference.steps) steps of Adam (rate #exact(reference.rate) with
cosine decay, batch #reference.batch_size). We then change one thing at a time. Within a seed, the
procedures share their rows and labels.

#topic[Result] The reference fits #whole(numbers.reference_capacity) rows with its
#num(numbers.parameters) parameters. The #numbers.procedures procedures that train all of those same
parameters on the same inputs fit from #whole(numbers.lowest_capacity) to
#whole(numbers.highest_capacity) rows, a factor of #num(numbers.spread, digits: 2)
(@fig:effective_capacity).
#finding(
  claims.parameters_determine_capacity,
  supported: [The count does fix capacity to a factor #exact(settings.tolerance): the largest change
    multiplies it by],
  refuted: [So the count does not determine capacity: a single change multiplies it by],
  inconclusive: [Whether the count fixes capacity to a factor #exact(settings.tolerance) stays open:
    the least certain change multiplies it by],
)
#estimate(claims.parameters_determine_capacity, format: factor).
One learning rate can be unfair to a rule, so we also give backpropagation and feedback alignment
the best of #listed(settings.tuning_rates).
#finding(
  claims.feedback_alignment_costs_capacity,
  supported: [Feedback alignment costs capacity even then: it fits],
  refuted: [Feedback alignment then costs no capacity: it fits],
  inconclusive: [A cost of feedback alignment cannot then be shown: it fits],
)
#estimate(claims.feedback_alignment_costs_capacity, format: factor) times as many rows.

#topic[A prediction] A measure earns its keep by predicting something else. With noisy labels, test
error is expected to peak at the width that just fits the training rows @nakkiran2019. We sweep the
width on a new task: #peak.classes normal clusters, with #percent(peak.noise, decimals: 0) of the
training labels redrawn.
#finding(
  claims.real_labels_are_easier,
  supported: [Such labels are easier than random ones:],
  refuted: [Such labels are no easier than random ones:],
  inconclusive: [We cannot tell whether such labels are easier than random ones:],
)
at width #peak.labels_width, the reference fits
#estimate(claims.real_labels_are_easier, format: factor.with(digits: 3)) times as many of them as of random labels
from the same classes. To carry rows over from one task to another, the predictor needs one
constant: the capacity at the peak, for each training row. We take it from the reference on
#num(peak.rows) rows, where it is #num(numbers.capacity_per_row, digits: 2). In the other conditions
we predict the peak from the curves of @fig:effective_capacity alone, which saw neither this task's
inputs nor its labels. The rival predictor uses the parameter count, calibrated in the same way.

#plot("effective_capacity_peak")[
  (a) Test error on the noisy clusters. (b, c) The predicted against the measured width of each
  peak; the band is a factor #exact(peak.tolerance). The calibrating condition lies on the diagonal
  by construction, and the others are held out.
]

Averaged over seeds, the held-out peaks lie within a factor #num(numbers.capacity_miss) of
where capacity puts them, and within #num(numbers.parameters_miss) of where the count does.
#finding(
  claims.capacity_predicts_peak,
  supported: [Capacity places every held-out peak to a factor #exact(peak.tolerance)\; at worst,],
  refuted: [Capacity misses a held-out peak by more than a factor #exact(peak.tolerance)\; there,],
  inconclusive: [The intervals are too wide to show that capacity places each to a factor
    #exact(peak.tolerance)\; in the least certain condition,],
)
the predicted width is #estimate(claims.capacity_predicts_peak, format: factor) times the measured
one (@fig:effective_capacity_peak).
#finding(
  claims.capacity_beats_parameters,
  supported: [Capacity predicts better than the parameter count:],
  refuted: [Capacity predicts no better than the parameter count:],
  inconclusive: [Whether it predicts better than the parameter count stays open:],
)
the factor by which it typically misses is
#estimate(claims.capacity_beats_parameters, format: factor) times the count's.

#topic[Limits] Capacity is relative to the inputs, the error and the budget; quote them with it.
The spread depends on how far we turn the knobs, and some of our settings are ones that nobody would
choose. Fitting is not quite monotone in the rows: a short last batch adds noise, so small capacities
stick at multiples of the batch size, and an interval has no width where all seeds end in one
bracket. Other rounding can move a search by a bracket, and with it a verdict whose interval ends
near its threshold. The prediction says where a peak lies, not whether there is one; we chose the task and the
conditions, on pilot seeds, for having one. Above all, capacity says what a procedure _can_ fit,
not what it will learn from real labels: it is no bound on test error, and cannot by itself explain generalization @arpit2017.
