"""The value of each construct of probability."""
