# The multiplier enforces normalisation, so p is any positive function.
id: '1.99'
title: The uniform distribution has the greatest entropy
symbols:
  p: positive function
  i: positive integer
given:
  - i \le M
  - \tilde{H} = -\sum_{k=1}^M p(x_k) \ln p(x_k) + \lambda \left(\sum_{k=1}^M p(x_k) - 1\right)
steps:
  - tex: \frac{\partial\tilde{H}}{\partial p(x_i)} = 0
    why: The Lagrangian is stationary in each probability.
  - tex: \Leftrightarrow -\ln p(x_i)-p(x_i)\frac{1}{p(x_i)}+\lambda =0
    why: Only one term of each sum depends on that probability.
  - tex: = 0
    why: A stray row, which says only 0 = 0 and can be deleted. It is kept so that the steps match the rows of the notes.
  - tex: \Leftrightarrow \ln p(x_i) =\lambda-1
    why: Every state has the same probability, which must then be 1/M.
