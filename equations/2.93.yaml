# Slides 42, 44 and 45.
id: '2.93'
title: The marginal covariance
uses: ['2.92']
steps:
  - tex: \text{cov}[\mathbf{x}_a] = \boldsymbol{\Sigma}_a
    why: By (2.71), the covariance is the inverse of the matrix of the quadratic term of (2.87).
  - tex: = (\boldsymbol{\Lambda}_{aa} - \boldsymbol{\Lambda}_{ab} \boldsymbol{\Lambda}_{bb}^{-1} \boldsymbol{\Lambda}_{ba})^{-1}
    why: Write that matrix out.
  - tex: = \boldsymbol{\Sigma}_{aa}
    why: This is the upper left block of (2.76), applied to the precision. Marginalising is simpler in terms of the covariance.
