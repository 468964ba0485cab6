id: 1.69-3
title: The updated covariance is symmetric
symbols:
  \alpha, \beta: positive
  \boldsymbol{\phi}: vector function M+1
given:
  - \boldsymbol{\phi} = \boldsymbol{\phi}(x)
  - \mathbf{S}^{-1} = \alpha \mathbf{I} + \beta \sum_{n=1}^N \boldsymbol{\phi}(x_n) \boldsymbol{\phi}(x_n)^T
  - \mathbf{S}_1^{-1} = \beta \boldsymbol{\phi} \boldsymbol{\phi}^T + \mathbf{S}^{-1}
steps:
  - tex: (\textbf{S}_1^{-1})^{\text{T}} = (\beta\boldsymbol{\phi}\boldsymbol{\phi}^{\text{T}}+\textbf{S}^{-1})^{\text{T}}
    why: The definition of S_1.
  - tex: = (\beta{\color{red}\boldsymbol{\phi}}\boldsymbol{\phi}^{\text{T}}+\alpha\textbf{I}+\beta\displaystyle\sum_{n=1}^N{\color{red}\boldsymbol{\phi}(x_n)}\boldsymbol{\phi}(x_n)^{\text{T}})^{\text{T}}
    why: The definition of S, (1.72).
  - tex: = (\beta\boldsymbol{\phi}^{\text{T}})^{\text{T}}{\color{red}\boldsymbol{\phi}^{\text{T}}}+\alpha\textbf{I}^{\text{T}}+\beta\displaystyle\sum_{n=1}^N(\boldsymbol{\phi}(x_n)^{\text{T}})^{\text{T}}{\color{red}\boldsymbol{\phi}(x_n)^{\text{T}}}
    why: Transpose term by term, reversing each product.
  - tex: = \beta\boldsymbol{\phi}\boldsymbol{\phi}^{\text{T}}+\alpha\textbf{I}+\beta\displaystyle\sum_{n=1}^N\boldsymbol{\phi}(x_n)\boldsymbol{\phi}(x_n)^{\text{T}}
    why: The identity is symmetric, and two transposes cancel.
  - tex: = \textbf{S}_1^{-1}
    why: So the inverse of S_1 is symmetric.
  - tex: \textbf{S}_1^{\text{T}} = \textbf{S}_1
    why: The inverse of a symmetric matrix is symmetric (ex-2.22).
