"""The compiled engine: float32 runs of small networks, with the same bits on every processor."""
