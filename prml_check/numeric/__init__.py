"""The numeric judge: it looks for a counterexample, in ball arithmetic. See `judge.examine`."""
