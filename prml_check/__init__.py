"""Checks LaTeX derivations step by step."""
