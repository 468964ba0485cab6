# Slide 6.
id: ex-2.22
title: The inverse of a symmetric matrix is symmetric
symbols:
  \mathbf{A}: matrix D
steps:
  - tex: \mathbf{A} = \mathbf{A}^T
    why: Suppose that A is symmetric, and has an inverse.
  - tex: \Rightarrow \mathbf{A}^{-1} \mathbf{A} = \mathbf{A}^{-1} \mathbf{A}^T
    why: Multiply by the inverse on the left.
  - tex: \Rightarrow \mathbf{I} = \mathbf{A}^{-1} \mathbf{A}^T
    why: The left side is the identity.
  - tex: \Rightarrow \mathbf{I}^T = (\mathbf{A}^{-1} \mathbf{A}^T)^T
    why: Transpose both sides.
  - tex: \Rightarrow \mathbf{I} = \mathbf{A} (\mathbf{A}^{-1})^T
    why: Transposing reverses a product.
  - tex: \Rightarrow \mathbf{A}^{-1} = (\mathbf{A}^{-1})^T
    why: Multiply by the inverse on the left once more.
