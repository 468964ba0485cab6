# Slides 42, 43 and 45. The last given names the matrix of the quadratic term of (2.87).
id: '2.92'
title: The marginal mean
uses: ['2.70']
symbols:
  \boldsymbol{\Sigma}_a: positive definite matrix M
given:
  - \mathbf{x} \sim \mathcal{N}(\boldsymbol{\mu}, \boldsymbol{\Sigma})
  - \boldsymbol{\Sigma}_a^{-1} = \boldsymbol{\Lambda}_{aa} - \boldsymbol{\Lambda}_{ab} \boldsymbol{\Lambda}_{bb}^{-1} \boldsymbol{\Lambda}_{ba}
steps:
  - tex: \mathbb{E}[\mathbf{x}_a] = \boldsymbol{\Sigma}_a (\boldsymbol{\Lambda}_{aa} - \boldsymbol{\Lambda}_{ab} \boldsymbol{\Lambda}_{bb}^{-1} \boldsymbol{\Lambda}_{ba}) \boldsymbol{\mu}_a
    why: By (2.71), the mean is the covariance times the coefficient of the linear term of (2.87).
  - tex: = \boldsymbol{\Sigma}_a \boldsymbol{\Sigma}_a^{-1} \boldsymbol{\mu}_a
    why: That coefficient starts with the precision of the marginal.
  - tex: = \boldsymbol{\mu}_{aa}
    why: The matrices cancel. The slides double the subscript, which names a block that the mean does not have.
    erratum: = \boldsymbol{\mu}_a
