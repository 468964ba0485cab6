# Slides 26 and 27; exercise 2.24.
id: '2.76'
title: The inverse of a partitioned matrix
symbols:
  \mathbf{A}: matrix N
  \mathbf{B}: matrix N x K
  \mathbf{C}: matrix K x N
  \mathbf{D}: matrix K
given:
  - \mathbf{M} = (\mathbf{A} - \mathbf{B} \mathbf{D}^{-1} \mathbf{C})^{-1}
steps:
  - tex: \begin{pmatrix} \mathbf{A} & \mathbf{B} \\ \mathbf{C} & \mathbf{D} \end{pmatrix} \begin{pmatrix} \mathbf{M} & -\mathbf{M} \mathbf{B} \mathbf{D}^{-1} \\ -\mathbf{D}^{-1} \mathbf{C} \mathbf{M} & \mathbf{D}^{-1} + \mathbf{D}^{-1} \mathbf{C} \mathbf{M} \mathbf{B} \mathbf{D}^{-1} \end{pmatrix} = \begin{pmatrix} \mathbf{A} \mathbf{M} - \mathbf{B} \mathbf{D}^{-1} \mathbf{C} \mathbf{M} & -\mathbf{A} \mathbf{M} \mathbf{B} \mathbf{D}^{-1} + \mathbf{B} \mathbf{D}^{-1} + \mathbf{B} \mathbf{D}^{-1} \mathbf{C} \mathbf{M} \mathbf{B} \mathbf{D}^{-1} \\ \mathbf{C} \mathbf{M} - \mathbf{C} \mathbf{M} & -\mathbf{C} \mathbf{M} \mathbf{B} \mathbf{D}^{-1} + \mathbf{I} + \mathbf{C} \mathbf{M} \mathbf{B} \mathbf{D}^{-1} \end{pmatrix}
    why: Multiply the matrix by its claimed inverse, block by block.
  - tex: = \begin{pmatrix} (\mathbf{A} - \mathbf{B} \mathbf{D}^{-1} \mathbf{C}) \mathbf{M} & \mathbf{B} \mathbf{D}^{-1} - (\mathbf{A} - \mathbf{B} \mathbf{D}^{-1} \mathbf{C}) \mathbf{M} \mathbf{B} \mathbf{D}^{-1} \\ \mathbf{0} & \mathbf{I} \end{pmatrix}
    why: The lower row cancels. In the upper row, factor out the Schur complement of D.
  - tex: = \begin{pmatrix} \mathbf{M}^{-1} \mathbf{M} & \mathbf{B} \mathbf{D}^{-1} - \mathbf{M}^{-1} \mathbf{M} \mathbf{B} \mathbf{D}^{-1} \\ \mathbf{0} & \mathbf{I} \end{pmatrix}
    why: The Schur complement is the inverse of M.
  - tex: = \begin{pmatrix} \mathbf{I} & \mathbf{0} \\ \mathbf{0} & \mathbf{I} \end{pmatrix}
    why: The product is the identity.
  - tex: \begin{pmatrix} \mathbf{A} & \mathbf{B} \\ \mathbf{C} & \mathbf{D} \end{pmatrix}^{-1} = \begin{pmatrix} \mathbf{M} & -\mathbf{M} \mathbf{B} \mathbf{D}^{-1} \\ -\mathbf{D}^{-1} \mathbf{C} \mathbf{M} & \mathbf{D}^{-1} + \mathbf{D}^{-1} \mathbf{C} \mathbf{M} \mathbf{B} \mathbf{D}^{-1} \end{pmatrix}
    why: A right inverse of a square matrix is its inverse.
