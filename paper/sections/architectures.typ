#import "../lib.typ": *
#let s = study("architectures")
#let (settings, claims) = (s.settings, s.claims)
#let intact = rows(s, "errors", permuted: false)
#let (best, largest) = (intact.sorted(key: row => row.test_error).first(), intact.last())

#topic[Question] The usual comparison of architectures builds them, counts their parameters, prints
the sizes of their weights and calls that capacity. It trains none of them, so the weights describe
only the initializer. Does the count predict how a trained network tests?

#topic[Method] We train two MLPs, a CNN, a residual net @he2016 and a transformer on image patches
@vaswani2017#if settings.models.len() > 0 [, beside #settings.models.map(raw).join(", ")]. All see
the same #num(settings.train_rows) images of #raw(settings.dataset), each at a random offset on a
canvas #exact(settings.canvas) times as wide, for #settings.epochs epochs of Adam (rate
#exact(settings.rate), cosine decay; #settings.seeds.len() seeds). We repeat this with one fixed
permutation of the pixels. That loses no information and changes no parameter count; it removes only
the layout that convolution assumes. Last, we deepen a net of #settings.depth.channels channels with
and without skip connections, which add no parameters (#settings.depth.epochs epochs, images as
given). Both forms start from weights that preserve the signal's variance, so that the plain net is
not set up to fail.

#plot("architectures")[
  Test error against parameter count, (a) on intact images and (b) after one fixed permutation of the
  pixels. (c) Test error against depth, with and without skip connections.
]

#topic[Result]
#finding(
  claims.parameters_predict_test_error,
  supported: [Among these models the count does predict test error:],
  refuted: [The count does not predict test error:],
  inconclusive: [We cannot tell whether the count explains more than
    #percent(settings.explained_share, decimals: 0) of the variance in test error:],
)
a regression on its logarithm has $R^2$ = #estimate(claims.parameters_predict_test_error)
(@fig:architectures, @tab:architectures). The lowest error, #percent(best.test_error), comes from
#num(best.parameters) parameters#if best != largest [; the largest model, with
  #num(largest.parameters), has #percent(largest.test_error)].
#finding(
  claims.convolution_needs_structure,
  supported: [Convolution depends on the layout of the data: the permutation costs both convolutional
    nets more than the MLP, the less affected of them by],
  refuted: [The permutation does not cost both convolutional nets more than the MLP; the excess is as
    low as],
  inconclusive: [We cannot show that the permutation costs both convolutional nets more than the MLP;
    the less certain excess is],
)
#estimate(claims.convolution_needs_structure, format: points) points of test error. On
permuted pixels the CNN ends with a training error of
#percent(rows(s, "errors", model: "CNN", permuted: true).first().train_error), and the MLP with
#percent(rows(s, "errors", model: "MLP", permuted: true).first().train_error).
#finding(
  claims.skips_help_depth,
  supported: [At an equal count, skip connections help the deepest net.],
  refuted: [Skip connections do not help at this depth.],
  inconclusive: [Whether skip connections help at this depth stays open.],
)
With #(1 + 2 * settings.depth.blocks.last()) convolutions, the plain net's error minus the residual
net's is #estimate(claims.skips_help_depth, format: points) points.
Of #num(s.numbers.runs) runs, #num(s.numbers.diverged) diverged.

#let change(model, column, format) = {
  let (before, after) = rows(s, "weights", model: model).map(row => format(row.at(column)))
  [#before → #after]
}
#results(
  "architectures",
  ([Model], [Parameters], [Train error], [Test error], [L2 norm], [Largest], [Mean size], [Under 0.01]),
  intact.map(row => (
    str(row.model),
    num(row.parameters),
    percent(row.train_error),
    percent(row.test_error),
    change(row.model, "l2_norm", x => fixed(x, 1)),
    change(row.model, "largest", x => fixed(x, 2)),
    change(row.model, "mean_magnitude", x => fixed(x, 3)),
    change(row.model, "share_small", x => percent(x, decimals: 0)),
  )),
  inset: (x: 4pt, y: 3pt),
)[Errors on intact images, and the sizes of the parameters before → after training.]

#topic[Limits] One rate and one short schedule serve all models, and transformers are usually given
far more data, so this ranks no architecture in general. A correlation over #intact.len() models
depends on which ones we chose. No net has batch normalization, which would let the plain one go deeper.
