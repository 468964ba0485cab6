# Slides 20 and 21.
id: '2.73'
title: The conditional covariance, from the precision
uses: ['2.70']
symbols:
  \boldsymbol{\Sigma}_{a|b}: positive definite matrix M
wrt: \mathbf{x}_a
steps:
  - tex: '-\frac{1}{2} (\mathbf{x} - \boldsymbol{\mu})^T \boldsymbol{\Sigma}^{-1} (\mathbf{x} - \boldsymbol{\mu}) = -\frac{1}{2} (\mathbf{x}_a - \boldsymbol{\mu}_a)^T \boldsymbol{\Lambda}_{aa} (\mathbf{x}_a - \boldsymbol{\mu}_a) - \frac{1}{2} (\mathbf{x}_a - \boldsymbol{\mu}_a)^T \boldsymbol{\Lambda}_{ab} (\mathbf{x}_b - \boldsymbol{\mu}_b) - \frac{1}{2} (\mathbf{x}_b - \boldsymbol{\mu}_b)^T \boldsymbol{\Lambda}_{ba} (\mathbf{x}_a - \boldsymbol{\mu}_a) + \text{const}'
    why: Conditioning fixes x_b, so the last term of (2.70) is a constant.
  - tex: = -\frac{1}{2} \mathbf{x}_a^T \boldsymbol{\Lambda}_{aa} \mathbf{x}_a + \frac{1}{2} \left\{ \mathbf{x}_a^T \boldsymbol{\Lambda}_{aa} \boldsymbol{\mu}_a + \boldsymbol{\mu}_a^T \boldsymbol{\Lambda}_{aa} \mathbf{x}_a - \mathbf{x}_a^T \boldsymbol{\Lambda}_{ab} \mathbf{x}_b + \mathbf{x}_a^T \boldsymbol{\Lambda}_{ab} \boldsymbol{\mu}_b - \mathbf{x}_b^T \boldsymbol{\Lambda}_{ba} \mathbf{x}_a + \boldsymbol{\mu}_b^T \boldsymbol{\Lambda}_{ba} \mathbf{x}_a \right\} + \text{const}
    why: Multiply out, and sort by order in x_a.
  - tex: = -\frac{1}{2} \mathbf{x}_a^T \boldsymbol{\Sigma}_{a|b}^{-1} \mathbf{x}_a + \frac{1}{2} \left\{ \mathbf{x}_a^T \boldsymbol{\Lambda}_{aa} \boldsymbol{\mu}_a + \boldsymbol{\mu}_a^T \boldsymbol{\Lambda}_{aa} \mathbf{x}_a - \mathbf{x}_a^T \boldsymbol{\Lambda}_{ab} \mathbf{x}_b + \mathbf{x}_a^T \boldsymbol{\Lambda}_{ab} \boldsymbol{\mu}_b - \mathbf{x}_b^T \boldsymbol{\Lambda}_{ba} \mathbf{x}_a + \boldsymbol{\mu}_b^T \boldsymbol{\Lambda}_{ba} \mathbf{x}_a \right\} + \text{const}
    why: By (2.71), the matrix of the quadratic term is the precision of the conditional.
    given:
      - \boldsymbol{\Sigma}_{a|b}^{-1} = \boldsymbol{\Lambda}_{aa}
  - tex: \boldsymbol{\Sigma}_{a|b} = \boldsymbol{\Lambda}_{aa}^{-1}
    why: Invert it. The conditional covariance does not depend on x_b.
