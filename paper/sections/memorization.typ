#import "../lib.typ": *
#let s = study("memorization")
#let (settings, claims, cnn) = (s.settings, s.claims, s.settings.cnn)
#let outcome(part, share) = rows(s, "outcomes", part: part, share: share)
#let (clean, random) = (0, 1).map(share => outcome("real", share).first())
#let convolutional = outcome("cnn", 0).first()

#topic[Question] The classical account says that a model generalizes because it is too simple to
fit noise. #cite(<zhang2017>, form: "prose") tested it by replacing the labels with random ones.
Can one network, with one training procedure, both learn a rule and memorize labels that follow none?

#topic[Method] We change only the training labels; test labels stay true. First, a CNN of
#num(convolutional.parameters) parameters sees #num(cnn.train_rows) images of pure noise,
3×#cnn.side×#cnn.side, labelled by the signs of their three channel means or at random (Adam at
#listed(cnn.rates, last: " or "), #cnn.epochs epochs, #cnn.seeds.len()
#if cnn.seeds.len() == 1 [seed] else [seeds]). Three signs make #convolutional.classes classes, so
the random labels use the same #convolutional.classes, and both tasks have one chance level. Second,
#if settings.model == none [a network with hidden widths #listed(settings.hidden)] else [the model #raw(settings.model)]
(#num(clean.parameters) parameters) sees #num(settings.train_rows) rows of #raw(settings.dataset)
with a growing share of their labels redrawn uniformly (Adam at #exact(settings.rate),
#settings.epochs epochs, #settings.seeds.len() #if settings.seeds.len() == 1 [seed] else [seeds]).
A redrawn label can land on its old class: redrawing all of them changes
#percent(random.share_changed).

#topic[Result]
#finding(
  claims.true_labels_generalize,
  supported: [With true labels the second network generalizes:],
  refuted: [Even with true labels the second network does not generalize:],
  inconclusive: [Whether the second network generalizes from true labels stays open:],
)
its test error is #interval(clean, "test_error", format: percent) (@fig:memorization).
#finding(
  claims.fits_random_labels,
  supported: [It also fits labels that are all random, so its size cannot be why it generalizes;],
  refuted: [In these epochs it does not fit labels that are all random;],
  inconclusive: [We cannot tell whether it reliably fits labels that are all random;],
)
the training error gets down to #percent(claims.fits_random_labels.estimate).
#finding(
  claims.random_labels_test_at_chance,
  supported: [It then tests at chance,],
  refuted: [It then tests away from chance,],
  inconclusive: [Its test accuracy is then too uncertain to call chance,],
)
with a difference of #estimate(claims.random_labels_test_at_chance, format: points) points.
#finding(
  claims.noise_slows_fitting,
  supported: [The labels do show in the time that a fit takes, as
    #cite(<arpit2017>, form: "prose") found: every level of noise adds epochs, the weakest],
  refuted: [Noise does not always slow the fit: at one level the epochs change by],
  inconclusive: [We cannot show that every level of noise slows the fit; the least certain adds],
)
#estimate(claims.noise_slows_fitting).

#plot("memorization")[
  (a, b) Errors with true and with random training labels; the test labels are always true. (c) Epochs until
  the training error first reaches #percent(settings.fit_error), and (d) the final errors, on
  #raw(settings.dataset).
]

#finding(
  claims.cnn_memorizes,
  supported: [The CNN fits random labels on noise images, and tests at chance.],
  refuted: [The CNN does not both fit its random labels and test at chance.],
  inconclusive: [These seeds do not settle whether the CNN fits random labels and tests at chance.],
)
#finding(
  claims.cnn_generalizes,
  supported: [From the same images with meaningful labels it learns a rule.],
  refuted: [From meaningful labels it learns no rule.],
  inconclusive: [#if cnn.seeds.len() == 1 [One seed gives no interval, and so no verdict on true
    labels.] else [Whether it learns a rule from meaningful labels stays open.]],
)
#for rate in cnn.rates {
  let (rule, noise) = (0, 1).map(share => rows(s, "outcomes", part: "cnn", rate: rate, share: share))
  [At rate #exact(rate) it ends with training and test errors of #percent(rule.first().train_error)
    and #percent(rule.first().test_error) on true labels, and #percent(noise.first().train_error)
    and #percent(noise.first().test_error) on random ones. ]
  let (slow, quick) = (rule.first().epochs_to_fit_low, noise.first().epochs_to_fit_high)
  if slow != none and quick < slow [It fits the random labels _sooner_, so a slow fit is no proof of
    noise. ]
}

#let large = full-rows(s, "outcomes", part: "cnn", share: 1)
#if large.len() > 0 {
  let seeds = large.first().n_seeds
  [A CNN of #num(large.first().parameters) parameters costs too much for this build, so we quote it
    from the published tables of the full scale, which hold #seeds seeds of it. On random labels its
    mean training error ends at
    #large.map(row => [#percent(row.train_error) at rate #exact(row.rate) (fitted in #row.fitted of #seeds)]).join(", ", last: " and ").]
  if large.any(row => row.fitted == seeds) and large.any(row => row.fitted == 0) [
    So even at that size, the rate can decide whether a network memorizes.]
}

#let graded = settings.difficulty
#topic[Easy and hard rows] True labels differ among themselves: #cite(<arpit2017>, form: "prose")
found that some rows are learned consistently sooner than others. We grade the training rows without
any network. A row is easy if the nearest row of its own class is much closer than the nearest of any
other. Networks with one hidden layer then take #num(graded.steps) steps on all rows, each at the rate
with the lowest training loss.
#finding(
  claims.easy_rows_are_learned_first,
  supported: [The easiest third is learned before the hardest:],
  refuted: [The easiest third is not learned before the hardest:],
  inconclusive: [We cannot tell whether the easiest third is learned before the hardest:],
)
in the widest network a hard row is misclassified for #estimate(claims.easy_rows_are_learned_first)
steps more than an easy one (@fig:memorization_difficulty).
#finding(
  claims.capacity_buys_hard_rows,
  supported: [Added width goes mostly to the hard rows.],
  refuted: [Added width does not favour the hard rows.],
  inconclusive: [Whether added width favours the hard rows stays open.],
)
From width #graded.widths.first() to #graded.widths.last(), their error falls by
#estimate(claims.capacity_buys_hard_rows, format: points) points more than that of the easy ones.
Of the study's #num(s.numbers.runs) runs, #num(s.numbers.diverged) diverged.

#plot("memorization_difficulty")[
  Error on the easiest and the hardest third of the training rows, with true labels. The rates
  selected are #rows(s, "difficulty").map(row => [#tuned-rates(row) at width #row.width]).join(", ").
  #tuned-rates-note
]

#topic[Limits] A network that can fit any labels defeats every bound that looks at the model
alone, but this does not say what makes it generalize: that lies in how the data and the optimizer
choose among its fits. Nor does it say how many random labels the network could fit;
#see("effective_capacity") measures that. An error cannot fall below zero, so rows that are
already right have little to gain from width.
