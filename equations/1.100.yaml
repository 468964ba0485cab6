# The Lagrangian of 1.99 is restated, since these derivatives hold away from its stationary point too.
id: '1.100'
title: The stationary point of the entropy is a maximum
symbols:
  p: positive function
  p_i: positive
  i, j: positive integer
given:
  - i \le M
  - j \le M
  - \tilde{H} = -\sum_{k=1}^M p(x_k) \ln p(x_k) + \lambda \left(\sum_{k=1}^M p(x_k) - 1\right)
  - p_i = p(x_i)
steps:
  - tex: \frac{\partial\tilde{H}}{\partial p(x_i)} = -\ln p(x_i)-1+\lambda
    why: The first derivative of the Lagrangian, as in (1.99).
  - tex: \frac{\partial}{\partial p(x_j)}\frac{\partial\tilde{H}}{\partial p(x_i)} = \begin{cases} 0 & ( j \neq i ) \\ -\frac{1}{p(x_i)} & ( j=i ) \end{cases}
    why: It depends on one probability only.
  - tex: = -I_{ij}\frac{1}{p_i}
    why: Write the cases with a Kronecker delta. The Hessian is diagonal and negative.
