"""The benchmarks. `python -m tests.bench --help` lists the parts and their options."""
