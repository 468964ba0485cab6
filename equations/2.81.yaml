# Slides 25 to 28.
id: '2.81'
title: The conditional mean, from the covariance
uses: ['2.75']
steps:
  - tex: \boldsymbol{\Lambda}_{aa} = (\boldsymbol{\Sigma}_{aa} - \boldsymbol{\Sigma}_{ab} \boldsymbol{\Sigma}_{bb}^{-1} \boldsymbol{\Sigma}_{ba})^{-1}
    why: The upper left block of (2.76), applied to the covariance.
  - tex: \boldsymbol{\Lambda}_{ab} = -(\boldsymbol{\Sigma}_{aa} - \boldsymbol{\Sigma}_{ab} \boldsymbol{\Sigma}_{bb}^{-1} \boldsymbol{\Sigma}_{ba})^{-1} \boldsymbol{\Sigma}_{ab} \boldsymbol{\Sigma}_{bb}^{-1}
    why: The upper right block.
  - tex: = -\boldsymbol{\Lambda}_{aa} \boldsymbol{\Sigma}_{ab} \boldsymbol{\Sigma}_{bb}^{-1}
    why: Its first factor is the upper left block.
  - tex: \boldsymbol{\mu}_{a|b} = \boldsymbol{\mu}_a + \boldsymbol{\Lambda}_{aa}^{-1} \boldsymbol{\Lambda}_{aa} \boldsymbol{\Sigma}_{ab} \boldsymbol{\Sigma}_{bb}^{-1} (\mathbf{x}_b - \boldsymbol{\mu}_b)
    why: Put that into the conditional mean, (2.75).
  - tex: = \boldsymbol{\mu}_a + \boldsymbol{\Sigma}_{ab} \boldsymbol{\Sigma}_{bb}^{-1} (\mathbf{x}_b - \boldsymbol{\mu}_b)
    why: The precision cancels.
