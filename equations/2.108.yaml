# Slide 52.
id: '2.108'
title: The mean of the joint
uses: ['2.105']
steps:
  - tex: \mathbb{E}[\mathbf{z}] = \mathbf{R}^{-1} \begin{pmatrix} \boldsymbol{\Lambda} \boldsymbol{\mu} - \mathbf{A}^T \mathbf{L} \mathbf{b} \\ \mathbf{L} \mathbf{b} \end{pmatrix}
    why: By (2.71), the mean is the covariance times the coefficient of the linear term in (2.104).
  - tex: = \begin{pmatrix} \boldsymbol{\Lambda}^{-1} & \boldsymbol{\Lambda}^{-1} \mathbf{A}^T \\ \mathbf{A} \boldsymbol{\Lambda}^{-1} & \mathbf{L}^{-1} + \mathbf{A} \boldsymbol{\Lambda}^{-1} \mathbf{A}^T \end{pmatrix} \begin{pmatrix} \boldsymbol{\Lambda} \boldsymbol{\mu} - \mathbf{A}^T \mathbf{L} \mathbf{b} \\ \mathbf{L} \mathbf{b} \end{pmatrix}
    why: Put in the covariance, (2.105).
  - tex: = \begin{pmatrix} \boldsymbol{\Lambda}^{-1} (\boldsymbol{\Lambda} \boldsymbol{\mu} - \mathbf{A}^T \mathbf{L} \mathbf{b}) + \boldsymbol{\Lambda}^{-1} \mathbf{A}^T \mathbf{L} \mathbf{b} \\ \mathbf{A} \boldsymbol{\Lambda}^{-1} (\boldsymbol{\Lambda} \boldsymbol{\mu} - \mathbf{A}^T \mathbf{L} \mathbf{b}) + (\mathbf{L}^{-1} + \mathbf{A} \boldsymbol{\Lambda}^{-1} \mathbf{A}^T) \mathbf{L} \mathbf{b} \end{pmatrix}
    why: Multiply block by block.
  - tex: = \begin{pmatrix} \boldsymbol{\mu} \\ \mathbf{A} \boldsymbol{\mu} + \mathbf{b} \end{pmatrix}
    why: In each row the terms with the transpose of A cancel.
