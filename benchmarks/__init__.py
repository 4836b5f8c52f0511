"""Every figure in the docs comes from here. `python -m benchmarks` runs them all."""
