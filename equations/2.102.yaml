# Slides 47 to 52. The model set up here serves (2.104) to (2.112).
id: '2.102'
title: The log joint of a linear-Gaussian model
symbols:
  \mathbf{x}, \boldsymbol{\mu}: vector M
  \mathbf{y}, \mathbf{b}: vector D
  \mathbf{A}: matrix D x M
  \boldsymbol{\Lambda}: positive definite matrix M
  \mathbf{L}: positive definite matrix D
given:
  - p(\mathbf{x}) = \mathcal{N}(\mathbf{x} \mid \boldsymbol{\mu}, \boldsymbol{\Lambda}^{-1})
  - p(\mathbf{y} \mid \mathbf{x}) = \mathcal{N}(\mathbf{y} \mid \mathbf{A} \mathbf{x} + \mathbf{b}, \mathbf{L}^{-1})
wrt: ['\mathbf{x}', '\mathbf{y}']
steps:
  - tex: \ln p(\mathbf{x}, \mathbf{y}) = \ln p(\mathbf{x}) + \ln p(\mathbf{y} \mid \mathbf{x})
    why: The product rule.
  - tex: = \ln \mathcal{N}(\mathbf{x} \mid \boldsymbol{\mu}, \boldsymbol{\Lambda}^{-1}) + \ln \mathcal{N}(\mathbf{y} \mid \mathbf{A} \mathbf{x} + \mathbf{b}, \mathbf{L}^{-1})
    why: Put in the two Gaussians.
  - tex: = -\frac{1}{2} (\mathbf{x} - \boldsymbol{\mu})^T \mathbf{A} (\mathbf{x} - \boldsymbol{\mu}) - \frac{1}{2} (\mathbf{y} - \mathbf{A} \mathbf{x} - \mathbf{b})^T \mathbf{L} (\mathbf{y} - \mathbf{A} \mathbf{x} - \mathbf{b}) + \text{const}
    why: The normalisers are constants. In the first term the slides write A for the precision Λ.
    erratum: = -\frac{1}{2} (\mathbf{x} - \boldsymbol{\mu})^T \boldsymbol{\Lambda} (\mathbf{x} - \boldsymbol{\mu}) - \frac{1}{2} (\mathbf{y} - \mathbf{A} \mathbf{x} - \mathbf{b})^T \mathbf{L} (\mathbf{y} - \mathbf{A} \mathbf{x} - \mathbf{b}) + \text{const}
  - tex: = -\frac{1}{2} \mathbf{x}^T (\boldsymbol{\Lambda} + \mathbf{A}^T \mathbf{L} \mathbf{A}) \mathbf{x} - \frac{1}{2} \mathbf{y}^T \mathbf{L} \mathbf{y} + \mathbf{x}^T \mathbf{A}^T \mathbf{L} \mathbf{y} + \mathbf{x}^T (\boldsymbol{\Lambda} \boldsymbol{\mu} - \mathbf{A}^T \mathbf{L} \mathbf{b}) + \mathbf{y}^T \mathbf{L} \mathbf{b} + \text{const}
    why: Multiply out, with Λ as the later slides have it. The log density is quadratic, so the joint is Gaussian.
