"""From files to derivations."""
