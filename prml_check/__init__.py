"""Checks LaTeX derivations step by step."""

__version__ = "0.1.0"
