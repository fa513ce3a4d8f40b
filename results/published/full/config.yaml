scale: full
studies: [memorization, mnist1d_benchmark]
memorization:
  batch_size: 128
  chance_margin: 0.05
  cnn:
    batch_size: 64
    channels: [64, 128, 256]
    epochs: 50
    evaluate_every: 5
    hidden: 512
    precision: float32
    rates: [0.0002, 0.001]
    seeds: [0]
    side: 32
    test_rows: 1000
    train_rows: 4000
  dataset: fashion_mnist
  epochs: 150
  fit_error: 0.01
  hidden: [512, 256]
  model: null
  rate: 0.001
  seeds: [0, 1, 2]
  shares: [0.0, 0.25, 0.5, 0.75, 1.0]
  test_rows: 2000
  train_rows: 4000
mnist1d_benchmark:
  batch_size: 100
  models: [logistic, mlp, cnn, gru]
  rate: 0.01
  seeds: [0, 1, 2]
  steps: 6000
  test_rows: 1000
  train_rows: 4000
