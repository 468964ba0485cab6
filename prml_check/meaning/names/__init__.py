"""What a derivation says of its symbols, as far as syntax alone shows."""
