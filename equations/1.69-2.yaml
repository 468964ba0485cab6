id: 1.69-2
title: An inner product is symmetric
uses: [1.69-1]
steps:
  - tex: \textbf{w}^{\text{T}}\boldsymbol{\phi}(x_n) = w_0+w_1x_n+w_2x_n^2+\ldots
    why: Write the inner product out. The argument of φ is added, since a bare φ elsewhere means φ(x).
  - tex: = w_0+x_nw_1+x_n^2w_2+\ldots
    why: Scalars commute.
  - tex: = (x_n^0,x_n^1 ,x_n^2,\ldots) \left( \begin{array}{cccc} w_0 \\ w_1\\ w_2 \\ \vdots \end{array} \right)
    why: Write the sum as a row times a column.
  - tex: = \boldsymbol{\phi}(x_n)^{\text{T}}\textbf{w}
    why: The row holds the basis functions. The argument of φ is added again.
