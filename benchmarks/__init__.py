"""Speed, memory and accuracy. Run each as `python -m benchmarks.NAME`; see docs/figures.md."""
