#import "../lib.typ": *
#let s = study("storage")
#let (settings, claims) = (s.settings, s.claims)
#let two(x) = fixed(x, 2)
#let bits(row) = two(row.bits_per_parameter)
#let (before, longest) = settings.budgets.slice(-2)
#let at(rule, steps) = rows(s, "budgets", rule: rule, steps: steps).first()
#let variant(name) = rows(s, "variants", rule: "backprop", variant: name).first()
#let batch(name) = rows(s, "batches", batch: name).first()
#let times(steps) = {
  let lag = at("feedback_alignment", steps).doublings_behind
  if lag == none { "–" } else { fixed(calc.pow(2.0, lag), 1) }
}

A learning rule tells each hidden unit how it should change. _Backpropagation_ sends the output's
error back through the transposed weights, which no synapse in a brain could know. Three rules do
without them. _Sign-symmetric_ feedback uses only the weights' signs @liao2016. _Feedback alignment_
uses fixed random matrices, layer by layer @lillicrap2016, and _direct feedback_ sends the error to
each layer straight from the output @nokland2016. As a floor we add _frozen_ hidden layers, under
which only the output layer learns. We ask how much of a network's memory each rule can fill.

#topic[Method] The network has #settings.features normal inputs, two hidden ReLU layers of
#settings.width units and #num(s.numbers.parameters) parameters. Adam trains it on two random
classes, in batches of #settings.batch_size and with a rate that falls along a cosine. For every rule,
budget and seed we search anew for the rate and the number of rows that store most. That makes
#num(s.numbers.searches) searches and #num(s.numbers.runs) runs.
#if s.numbers.at_an_end == 0 [No best rate or size lay at the end of its grid.] else [In
  #num(s.numbers.at_an_end) searches the best rate or size lay at the end of its grid, and the tables
  mark them.]

#topic[Rules] After #num(longest) steps, backpropagation stores
#interval(at("backprop", longest), "bits_per_parameter", format: two) bits a parameter#rests-on(claims.backprop_beats_one_neuron), and feedback
alignment #interval(at("feedback_alignment", longest), "bits_per_parameter", format: two)
(@fig:storage).
#finding(
  claims.backprop_stores_most,
  supported: [Every other rule stores less than backpropagation; the nearest trails it by],
  refuted: [Another rule stores at least as much as backpropagation, whose lead is],
  inconclusive: [We cannot show that backpropagation leads every rule; its least certain lead is],
)
#estimate(claims.backprop_stores_most, format: two) bits.
#if "frozen" in settings.rules [With frozen layers the network stores #bits(at("frozen", longest)), which is
  #fixed(s.numbers.frozen_bits_per_trained_weight, 1) bits for each weight that is still trained.]
A single neuron can recall 2 labels a weight without error @cover1965. That is a landmark and no limit
here, since a network is more than one neuron and our code allows mistakes.

Is feedback alignment merely slow? Then it would always need the same multiple of backpropagation's
steps to store as much. At #num(before) steps that multiple is #times(before), and at #num(longest) it
is #times(longest).
#finding(
  claims.feedback_is_only_slower,
  supported: [So a constant slowdown describes it.],
  refuted: [So no constant slowdown describes it.],
  inconclusive: [These runs cannot tell that from a constant slowdown.],
)
#finding(
  claims.more_steps_close_the_gap,
  supported: [The gap in bits narrows over that stretch; it changes by],
  refuted: [The gap in bits does not close either; over that stretch it grows by],
  inconclusive: [The gap in bits changes over that stretch by],
)
#estimate(claims.more_steps_close_the_gap, format: two).
#finding(
  claims.storage_levels_off,
  supported: [Backpropagation has levelled off by then.],
  refuted: [Backpropagation is itself still gaining, so we claim no ceiling for any rule.],
  inconclusive: [We cannot tell whether backpropagation has levelled off, and claim no ceiling.],
)

#let further(rule) = {
  full-rows(s, "budgets", rule: rule, parameters: s.numbers.parameters).filter(row => row.steps > longest)
}
#if further("backprop").len() > 0 {
  let (backprop, feedback) = (further("backprop"), further("feedback_alignment"))
  let each(rows, show-row) = rows.map(show-row).join(", ", last: " and ")
  let stored(rows) = each(rows, row => interval(row, "bits_per_parameter", format: two))
  [Longer training costs too much for this build, so we quote it from the published tables of the full
    scale, which hold #backprop.first().n_seeds seeds. After #each(backprop, row => num(row.steps))
    steps, backpropagation stores #stored(backprop) bits, and feedback alignment #stored(feedback).]
  let reached = at("backprop", longest).bits_per_parameter_low
  if reached != none and feedback.all(row => row.bits_per_parameter_high < reached) [
    So in #fixed(feedback.last().steps / longest, 0) times the steps, feedback alignment does not reach
    what backpropagation stored in #num(longest).]
}

#plot("storage_settings")[
  *What else changes the bits in a weight.* (a, b) After #num(settings.steps) steps, or for other
  widths as many passes over the rows. "Small start" draws the first weights from
  ±#exact(settings.small_start)\; momentum and plain SGD replace Adam. (c) The networks of the longest
  budget, with each layer's weights rounded to even levels and not trained again.
]

#topic[Networks] @fig:storage_settings changes one thing at a time, at the shorter budget of
#num(settings.steps) steps, in which backpropagation stores #bits(variant("reference")) bits.
#finding(
  claims.bits_per_weight_constant,
  supported: [A weight holds about as much at width #settings.widths.last() as at width
    #settings.widths.first(), under both rules, so it makes sense to speak of bits a parameter.],
  refuted: [The bits in a weight depend on the width, so they are no constant of a rule.],
  inconclusive: [These runs do not settle whether a weight holds as much at every width.],
)
With #settings.classes classes in place of two, backpropagation stores
#bits(variant("classes")) bits#rests-on(claims.bits_do_not_depend_on_classes).
#finding(
  claims.gap_survives_other_networks,
  supported: [It keeps its lead over feedback alignment there, with tanh units, and from small weights.],
  refuted: [It loses its lead over feedback alignment under one of these changes.],
  inconclusive: [We cannot show that it keeps its lead over feedback alignment under every change.],
)
The least lead is #estimate(claims.gap_survives_other_networks, format: two) bits.
Rounded to 8 bits, backpropagation's weights keep #percent(claims.eight_bit_weights_keep_storage.estimate, decimals: 0)
of what they stored, and rounded to 4 bits
#percent(claims.four_bit_weights_keep_storage.estimate, decimals: 0)#rests-on(claims.eight_bit_weights_keep_storage)#rests-on(claims.four_bit_weights_keep_storage).

#cite(<shwartzziv2024>, form: "prose") report that ReLU units fit more than saturating ones, and that
small batches fit more than full ones.
#finding(
  claims.relu_stores_more,
  supported: [We confirm the first:],
  refuted: [In these small networks the first is reversed:],
  inconclusive: [We cannot decide the first:],
)
tanh units store #interval(variant("tanh"), "bits_per_parameter", format: two) bits, so the rule is
not the only thing that sets what a weight holds. For the second we
give full-batch descent #num(settings.batch_steps) steps, in which it stores #bits(batch("full")) bits.
Small batches store #bits(batch("equal_passes")) in as many passes over the rows, and so far more steps#rests-on(claims.small_batches_store_more_at_equal_passes), and
#bits(batch("equal_steps")) in as many steps#rests-on(claims.small_batches_store_more_at_equal_steps).
#if (
  claims.small_batches_store_more_at_equal_passes.verdict,
  claims.small_batches_store_more_at_equal_steps.verdict,
) == ("supported", "refuted") [Their advantage is thus one of taking more steps for the same work.]
Plain SGD at its best rate stores #bits(variant("sgd")) bits against Adam's #bits(variant("reference"))#rests-on(claims.adam_stores_more).

#plot("storage_real_labels")[
  *Stored bits against test error,* for the same hidden layers and #num(settings.steps) steps.
  Validation rows choose each rule's rate and the step at which it stops.
]

#topic[Real labels] Does a rule that stores less also learn worse? We train each rule on real labels
(@fig:storage_real_labels), and rank the rules that train hidden layers.
#let error(dataset, rule) = percent(rows(s, "real_labels", dataset: dataset, rule: rule).first().test_error)
On MNIST-1D, ten classes of short signals @greydanus2024, backpropagation errs on #error("MNIST-1D", "backprop") of the test rows
and feedback alignment on #error("MNIST-1D", "feedback_alignment"). On the
#raw(settings.real.dataset) data they err on #error(settings.real.dataset, "backprop") and #error(settings.real.dataset, "feedback_alignment").
If storing more meant testing better, bits and error would have a negative rank correlation.
#finding(
  claims.storage_predicts_test_error,
  supported: [On both, the rules that store more test better; the weaker rank correlation is],
  refuted: [On one of them, the rules that store more test worse; the rank correlation there is],
  inconclusive: [We cannot show that on both data sets; on the less clear one, it is],
)
#estimate(claims.storage_predicts_test_error, format: two). With so few rules, that describes them and
is no law.
