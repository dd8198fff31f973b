"""Speed and memory, each as a ratio to a peer or a baseline measured in the same run.

`python -m tests.benchmarks [NAME...]` runs them. Each module here that has a `measure()` function is a
benchmark, and yields one `report.Row` per figure.
"""
