"""From claims to verdicts, with blame and repairs."""
