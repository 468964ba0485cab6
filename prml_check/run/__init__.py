"""Runs the checker over many derivations: cache, workers and limits."""
