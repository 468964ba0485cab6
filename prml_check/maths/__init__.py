"""The typed tree that both judges read, and the tables of functions and distributions."""
