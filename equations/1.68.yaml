# The notes only outline this argument; the steps are supplied.
# The inputs are parameters, so the independence names only the targets and the weights.
id: '1.68'
title: The predictive distribution averages over the weights
given:
  - t \perp \mathbf{t} \mid \mathbf{w}
steps:
  - tex: p(t \mid x, \mathbf{x}, \mathbf{t}) = \int p(t, \mathbf{w} \mid x, \mathbf{x}, \mathbf{t}) \, d\mathbf{w}
    why: The sum rule, (1.31), brings in the weights.
  - tex: = \int p(t \mid x, \mathbf{w}, \mathbf{x}, \mathbf{t}) \, p(\mathbf{w} \mid x, \mathbf{x}, \mathbf{t}) \, d\mathbf{w}
    why: The product rule, (1.32).
  - tex: = \int p(t \mid x, \mathbf{w}) \, p(\mathbf{w} \mid x, \mathbf{x}, \mathbf{t}) \, d\mathbf{w}
    why: Once the weights are known, the training data say nothing more about the new target.
  - tex: = \int p(t \mid x, \mathbf{w}) \, p(\mathbf{w} \mid \mathbf{x}, \mathbf{t}) \, d\mathbf{w}
    why: The new input is a fixed parameter, which says nothing about the weights.
