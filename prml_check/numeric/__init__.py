"""The numeric judge: looks for counterexamples with ball arithmetic."""
