# The notes only link to a proof; this induction step is supplied.
# The last given is the induction hypothesis. For one point the two sides are equal.
id: '1.115'
title: Jensen's inequality, from M points to one more
symbols:
  f: convex function
  \lambda: probability
given:
  - \sum_{i=1}^{M+1} \lambda_i = 1
  - \eta_i = \frac{\lambda_i}{1 - \lambda_{M+1}}
  - f\left(\sum_{i=1}^M \eta_i x_i\right) \le \sum_{i=1}^M \eta_i f(x_i)
steps:
  - tex: \sum_{i=1}^M \eta_i = \frac{1}{1 - \lambda_{M+1}} \sum_{i=1}^M \lambda_i
    why: Rescale the first M weights.
  - tex: = 1
    why: They now sum to 1, so the induction hypothesis applies to them.
  - tex: f\left(\sum_{i=1}^{M+1} \lambda_i x_i\right) = f\left(\lambda_{M+1} x_{M+1} + \sum_{i=1}^M \lambda_i x_i\right)
    why: Split off the last point.
  - tex: = f\left(\lambda_{M+1} x_{M+1} + (1 - \lambda_{M+1}) \sum_{i=1}^M \eta_i x_i\right)
    why: The argument is a weighted mean of two points.
  - tex: \le \lambda_{M+1} f(x_{M+1}) + (1 - \lambda_{M+1}) f\left(\sum_{i=1}^M \eta_i x_i\right)
    why: A convex function lies below its chords, (1.114).
  - tex: \le \lambda_{M+1} f(x_{M+1}) + (1 - \lambda_{M+1}) \sum_{i=1}^M \eta_i f(x_i)
    why: The induction hypothesis.
  - tex: = \lambda_{M+1} f(x_{M+1}) + \sum_{i=1}^M \lambda_i f(x_i)
    why: Undo the rescaling.
  - tex: = \sum_{i=1}^{M+1} \lambda_i f(x_i)
    why: Put the last point back into the sum.
