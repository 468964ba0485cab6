id: 1.69-1
title: A polynomial is an inner product
given:
  - \mathbf{w} = (w_0, w_1, \ldots, w_M)^T
  - \boldsymbol{\phi}(x) = (x^0, x^1, \ldots, x^M)^T
  - y(x, \mathbf{w}) = \sum_{j=0}^M w_j x^j
steps:
  - tex: y(x_n,\textbf{w}) = w_0+w_1x_n+w_2x_n^2+\ldots
    why: The polynomial, (1.1), at a training input.
  - tex: = (w_0,w_1,w_2,\ldots) \left( \begin{array}{cccc} x_n^0 \\ x_n^1 \\ x_n^2 \\ \vdots \end{array} \right)
    why: Write the sum as a row times a column.
  - tex: = \textbf{w}^{\text{T}}\boldsymbol{\phi}(x_n)
    why: The column holds the basis functions. Their argument is added, since a bare φ elsewhere means φ(x).
