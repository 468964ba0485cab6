# Slide 56.
id: '2.112'
title: The posterior covariance
uses: ['2.102']
symbols:
  \boldsymbol{\Sigma}_{x|y}: positive definite matrix M
wrt: \mathbf{x}
steps:
  - tex: \ln p(\mathbf{x} \mid \mathbf{y}) = \ln p(\mathbf{x}, \mathbf{y}) + \text{const}
    why: Bayes' theorem; with y fixed, its marginal is a constant.
  - tex: = -\frac{1}{2} \mathbf{x}^T (\boldsymbol{\Lambda} + \mathbf{A}^T \mathbf{L} \mathbf{A}) \mathbf{x} + \mathbf{x}^T \left\{ \mathbf{A}^T \mathbf{L} (\mathbf{y} - \mathbf{b}) + \boldsymbol{\Lambda} \boldsymbol{\mu} \right\} + \text{const}
    why: Keep the terms of (2.102) that hold x.
  - tex: = -\frac{1}{2} \mathbf{x}^T \boldsymbol{\Sigma}_{x|y}^{-1} \mathbf{x} + \mathbf{x}^T \left\{ \mathbf{A}^T \mathbf{L} (\mathbf{y} - \mathbf{b}) + \boldsymbol{\Lambda} \boldsymbol{\mu} \right\} + \text{const}
    why: As in (2.73), the precision of the conditional is the upper left block of R, (2.104).
    given:
      - \boldsymbol{\Sigma}_{x|y}^{-1} = \boldsymbol{\Lambda} + \mathbf{A}^T \mathbf{L} \mathbf{A}
  - tex: \boldsymbol{\Sigma}_{x|y} = (\boldsymbol{\Lambda} + \mathbf{A}^T \mathbf{L} \mathbf{A})^{-1}
    why: Invert it to get cov[x|y].
