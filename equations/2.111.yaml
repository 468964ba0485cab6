# Slide 56.
id: '2.111'
title: The posterior mean
uses: ['2.112']
symbols:
  \boldsymbol{\mu}_{x|y}: vector M
wrt: \mathbf{x}
steps:
  - tex: \boldsymbol{\mu}_{x|y} = \boldsymbol{\mu} + (\boldsymbol{\Lambda} + \mathbf{A}^T \mathbf{L} \mathbf{A})^{-1} \mathbf{A}^T \mathbf{L} (\mathbf{y} - \mathbf{A} \boldsymbol{\mu} - \mathbf{b})
    why: E[x|y] is the conditional mean (2.75), with the blocks of R, (2.104), and of the joint mean, (2.108).
  - tex: = (\boldsymbol{\Lambda} + \mathbf{A}^T \mathbf{L} \mathbf{A})^{-1} \left\{ (\boldsymbol{\Lambda} + \mathbf{A}^T \mathbf{L} \mathbf{A}) \boldsymbol{\mu} + \mathbf{A}^T \mathbf{L} (\mathbf{y} - \mathbf{A} \boldsymbol{\mu} - \mathbf{b}) \right\}
    why: Take the inverse outside both terms.
  - tex: = (\boldsymbol{\Lambda} + \mathbf{A}^T \mathbf{L} \mathbf{A})^{-1} \left\{ \mathbf{A}^T \mathbf{L} (\mathbf{y} - \mathbf{b}) + \boldsymbol{\Lambda} \boldsymbol{\mu} \right\}
    why: The image of the prior mean cancels.
  - tex: \ln p(\mathbf{x} \mid \mathbf{y}) = -\frac{1}{2} (\mathbf{x} - \boldsymbol{\mu}_{x|y})^T \boldsymbol{\Sigma}_{x|y}^{-1} (\mathbf{x} - \boldsymbol{\mu}_{x|y}) + \text{const}
    why: As a check, the posterior is the Gaussian with this mean and the covariance (2.112).
