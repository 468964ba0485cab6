# Slides 28 and 29.
id: '2.82'
title: The conditional covariance, from the covariance
uses: ['2.73']
steps:
  - tex: \boldsymbol{\Lambda}_{aa} = (\boldsymbol{\Sigma}_{aa} - \boldsymbol{\Sigma}_{ab} \boldsymbol{\Sigma}_{bb}^{-1} \boldsymbol{\Sigma}_{ba})^{-1}
    why: The upper left block of (2.76), applied to the covariance.
  - tex: \boldsymbol{\Sigma}_{a|b} = \left\{ (\boldsymbol{\Sigma}_{aa} - \boldsymbol{\Sigma}_{ab} \boldsymbol{\Sigma}_{bb}^{-1} \boldsymbol{\Sigma}_{ba})^{-1} \right\}^{-1}
    why: Put that into the conditional covariance, (2.73).
  - tex: = \boldsymbol{\Sigma}_{aa} - \boldsymbol{\Sigma}_{ab} \boldsymbol{\Sigma}_{bb}^{-1} \boldsymbol{\Sigma}_{ba}
    why: The inverses cancel and leave a Schur complement. Conditioning is simpler in terms of the precision.
