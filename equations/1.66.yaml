id: '1.66'
title: The posterior over the weights
symbols:
  \alpha, \beta: positive random
  \mathbf{x}: random vector
given:
  - \mathbf{w} \perp \mathbf{x}, \beta \mid \alpha
  - \mathbf{t} \perp \alpha \mid \mathbf{w}, \mathbf{x}, \beta
wrt: \mathbf{w}
steps:
  - tex: p(\textbf{w}|\textbf{t}) =\frac{p(\textbf{t}|\textbf{w})p(\textbf{w})}{p(\textbf{t})}
    why: Bayes' theorem, (1.12), first without the inputs and the precisions.
  - tex: \propto p(\textbf{t}|\textbf{w})p(\textbf{w})
    why: The denominator does not depend on the weights.
  - tex: p(\textbf{w}|\textbf{t},\textbf{x},\alpha,\beta) \propto p(\textbf{t}|\textbf{w},\textbf{x},\beta)p(\textbf{w}|\alpha)
    why: Condition on the inputs and both precisions. Two independences, which the notes give only in prose, remove the conditions that do not matter.
