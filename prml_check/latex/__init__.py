"""From LaTeX text to a syntax tree that keeps source positions."""
