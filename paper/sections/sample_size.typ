#import "../lib.typ": *
#let s = study("sample_size")
#let (settings, claims) = (s.settings, s.claims)
#let (network, logistic) = ("network", "logistic").map(model => rows(s, "sizes", model: model))
#let (fewest, most) = (network.first(), network.last())
#let shapes = rows(s, "shapes")
#let span(column, format) = {
  let values = shapes.map(row => row.at(column))
  [#format(calc.min(..values)) to #format(calc.max(..values))]
}

#topic[Question] The first remedy for overfitting is more data. Does it lower the test error of an
unchanged network, and does it close the gap between training and test loss, which is how
overfitting is usually read?

#topic[Method]
#if settings.dataset == none [
  A noisy linear teacher labels rows of #settings.teacher.features normal features; no classifier
  can beat its own error of #percent(fewest.bayes_error).
] else [The rows come from #raw(settings.dataset).]
#if settings.model == none [A network with hidden widths #listed(settings.hidden)] else [The model #raw(settings.model)]
(#num(fewest.parameters) parameters) trains on #listed(settings.sizes) rows for #settings.epochs
epochs of AdamW at #exact(settings.rate), beside logistic regression with a standard normal prior.
Within each of #settings.seeds.len() seeds the training sets are nested, and all are tested on the
same #num(settings.test_rows) rows. The usual demonstration draws a new teacher for each size and
validates on a fifth of the rows. At our smallest size that would measure the error with a standard
error of #percent(calc.sqrt(fewest.test_error * (1 - fewest.test_error) * 5 / fewest.rows)), so its
curve can show chance as easily as a trend.

#plot("sample_size")[
  (a) Test error and (b) the gap in loss against the number of training rows. (c) Test error of dense
  networks of other shapes.
]

#topic[Result]
#finding(
  claims.more_data_lowers_error,
  supported: [More data lowers the error:],
  refuted: [More data does not lower the error:],
  inconclusive: [We cannot show that more data lowers the error:],
)
each doubling changes it by #estimate(claims.more_data_lowers_error, format: x => points(x, decimals: 2))
points, from #percent(fewest.test_error) to #percent(most.test_error) (@fig:sample_size).
#finding(
  claims.more_data_closes_loss_gap,
  supported: [The gap in loss narrows,],
  refuted: [The gap in loss does not narrow: it changes],
  inconclusive: [The gap in loss shows no clear trend: it changes],
)
by #estimate(claims.more_data_closes_loss_gap) a doubling. Loss and error need not move together.
Once a network has fitted its training rows, further steps make it more confident, and the logistic
loss charges for every confident mistake; at a fixed number of epochs, more rows also mean more
steps. So read both (@tab:sample_size). At #num(settings.shape_rows) rows, shapes with
#span("parameters", num) parameters have test errors from #span("test_error", percent).
Of #num(s.numbers.runs) runs, #num(s.numbers.diverged) diverged.

#let reading(size, rule) = {
  let commonest = rows(s, "diagnoses", rows: size, rule: rule).sorted(key: row => row.runs).last()
  [#commonest.verdict.replace("_", " ") (#commonest.runs)]
}
#results(
  "sample_size",
  ([Rows], [Train loss], [Test loss], [Train error], [Test error], [Logistic], [Our reading], [Textbook's]),
  network
    .zip(logistic)
    .map(((row, linear)) => (
      num(row.rows),
      num(row.train_loss, digits: 2),
      fixed(row.test_loss, 3),
      percent(row.train_error),
      percent(row.test_error),
      percent(linear.test_error),
      reading(row.rows, "ours"),
      reading(row.rows, "textbook"),
    )),
)[
  The network by size, the test error of logistic regression, and the commonest reading of the
  network's curves, with its number of seeds, by the two rules of
  #see("diagnosis", otherwise: raw("effcap.measures.diagnosis")).
]

#topic[Limits]
#if settings.dataset == none [The teacher is linear, so logistic regression is the right model and
  a network has nothing to gain by its flexibility. A harder rule could reverse their order.]
The network is never stopped early, and its settings are not tuned to each size.
