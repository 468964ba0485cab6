# Slides 22 and 23.
id: '2.75'
title: The conditional mean, from the precision
uses: ['2.73']
symbols:
  \boldsymbol{\mu}_{a|b}: vector M
wrt: \mathbf{x}_a
steps:
  - tex: \frac{1}{2} \left\{ \mathbf{x}_a^T \boldsymbol{\Lambda}_{aa} \boldsymbol{\mu}_a + \boldsymbol{\mu}_a^T \boldsymbol{\Lambda}_{aa} \mathbf{x}_a - \mathbf{x}_a^T \boldsymbol{\Lambda}_{ab} \mathbf{x}_b + \mathbf{x}_a^T \boldsymbol{\Lambda}_{ab} \boldsymbol{\mu}_b - \mathbf{x}_b^T \boldsymbol{\Lambda}_{ba} \mathbf{x}_a + \boldsymbol{\mu}_b^T \boldsymbol{\Lambda}_{ba} \mathbf{x}_a \right\} = \frac{1}{2} \left\{ \mathbf{x}_a^T \boldsymbol{\Lambda}_{aa} \boldsymbol{\mu}_a + \mathbf{x}_a^T \boldsymbol{\Lambda}_{aa} \boldsymbol{\mu}_a - \mathbf{x}_a^T \boldsymbol{\Lambda}_{ab} \mathbf{x}_b + \mathbf{x}_a^T \boldsymbol{\Lambda}_{ab} \boldsymbol{\mu}_b - \mathbf{x}_a^T \boldsymbol{\Lambda}_{ab} \mathbf{x}_b + \mathbf{x}_a^T \boldsymbol{\Lambda}_{ab} \boldsymbol{\mu}_b \right\}
    why: Take the linear terms found in (2.73), and reverse those that end in x_a. The precision is symmetric.
  - tex: = \mathbf{x}_a^T \left\{ \boldsymbol{\Lambda}_{aa} \boldsymbol{\mu}_a - \boldsymbol{\Lambda}_{ab} (\mathbf{x}_b - \boldsymbol{\mu}_b) \right\}
    why: The terms are equal in pairs.
  - tex: '-\frac{1}{2} (\mathbf{x} - \boldsymbol{\mu})^T \boldsymbol{\Sigma}^{-1} (\mathbf{x} - \boldsymbol{\mu}) = -\frac{1}{2} \mathbf{x}_a^T \boldsymbol{\Sigma}_{a|b}^{-1} \mathbf{x}_a + \mathbf{x}_a^T \left\{ \boldsymbol{\Lambda}_{aa} \boldsymbol{\mu}_a - \boldsymbol{\Lambda}_{ab} (\mathbf{x}_b - \boldsymbol{\mu}_b) \right\} + \text{const}'
    why: Put them back into the exponent.
  - tex: = -\frac{1}{2} (\mathbf{x}_a - \boldsymbol{\mu}_{a|b})^T \boldsymbol{\Sigma}_{a|b}^{-1} (\mathbf{x}_a - \boldsymbol{\mu}_{a|b}) + \text{const}
    why: By (2.71), the mean is the covariance times the coefficient of the linear term. That choice completes the square.
    given:
      - \boldsymbol{\mu}_{a|b} = \boldsymbol{\Sigma}_{a|b} \left\{ \boldsymbol{\Lambda}_{aa} \boldsymbol{\mu}_a - \boldsymbol{\Lambda}_{ab} (\mathbf{x}_b - \boldsymbol{\mu}_b) \right\}
  - tex: \boldsymbol{\mu}_{a|b} = \boldsymbol{\Lambda}_{aa}^{-1} \left\{ \boldsymbol{\Lambda}_{aa} \boldsymbol{\mu}_a - \boldsymbol{\Lambda}_{ab} (\mathbf{x}_b - \boldsymbol{\mu}_b) \right\}
    why: Put in the conditional covariance, (2.73).
  - tex: = \boldsymbol{\mu}_a - \boldsymbol{\Lambda}_{aa}^{-1} \boldsymbol{\Lambda}_{ab} (\mathbf{x}_b - \boldsymbol{\mu}_b)
    why: The conditional mean is linear in x_b.
