"""The symbolic judge: proves claims for every value and every size."""
