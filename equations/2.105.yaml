# Slide 51.
id: '2.105'
title: The covariance of the joint
uses: ['2.104']
steps:
  - tex: (\boldsymbol{\Lambda} + \mathbf{A}^T \mathbf{L} \mathbf{A} - \mathbf{A}^T \mathbf{L} \mathbf{L}^{-1} \mathbf{L} \mathbf{A})^{-1} = \boldsymbol{\Lambda}^{-1}
    why: To invert R by (2.76), first find M, the inverse of the Schur complement.
  - tex: \text{cov}[\mathbf{z}] = \mathbf{R}^{-1}
    why: The covariance is the inverse of the precision, (2.104).
  - tex: = \begin{pmatrix} \boldsymbol{\Lambda}^{-1} & \boldsymbol{\Lambda}^{-1} \mathbf{A}^T \mathbf{L} \mathbf{L}^{-1} \\ \mathbf{L}^{-1} \mathbf{L} \mathbf{A} \boldsymbol{\Lambda}^{-1} & \mathbf{L}^{-1} + \mathbf{L}^{-1} \mathbf{L} \mathbf{A} \boldsymbol{\Lambda}^{-1} \mathbf{A}^T \mathbf{L} \mathbf{L}^{-1} \end{pmatrix}
    why: The inverse of a partitioned matrix, (2.76).
  - tex: = \begin{pmatrix} \boldsymbol{\Lambda}^{-1} & \boldsymbol{\Lambda}^{-1} \mathbf{A}^T \\ \mathbf{A} \boldsymbol{\Lambda}^{-1} & \mathbf{L}^{-1} + \mathbf{A} \boldsymbol{\Lambda}^{-1} \mathbf{A}^T \end{pmatrix}
    why: L cancels its inverse.
