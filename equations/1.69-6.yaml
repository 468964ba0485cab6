id: 1.69-6
title: The mean of the prediction
uses: [1.69-3]
steps:
  - tex: (\beta^{-1}+\boldsymbol{\phi}^{\text{T}}\textbf{S}\boldsymbol{\phi})\beta^2\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}_1\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n) = (\beta^{-1}+\boldsymbol{\phi}^{\text{T}}\textbf{S}\boldsymbol{\phi})\beta^2\boldsymbol{\phi}(x)^{\text{T}}(\textbf{S}_1^{-1})^{-1}\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)
    why: S_1 is the inverse of its inverse.
  - tex: = (\beta^{-1}+\boldsymbol{\phi}^{\text{T}}\textbf{S}\boldsymbol{\phi})\beta^2\boldsymbol{\phi}(x)^{\text{T}}(\textbf{S}^{-1}+\boldsymbol{\phi}\beta\boldsymbol{\phi}^{\text{T}})^{-1}\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)
    why: The definition of S_1.
  - tex: = (\beta^{-1}+\boldsymbol{\phi}^{\text{T}}\textbf{S}\boldsymbol{\phi})\beta^2\boldsymbol{\phi}(x)^{\text{T}}\left(\textbf{S}-\textbf{S}\boldsymbol{\phi}(x)\{\beta^{-1}+\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}\boldsymbol{\phi}(x)\}^{-1}\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}\right)\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)
    why: The Woodbury identity, (C.7).
  - tex: = (\beta^{-1}+\boldsymbol{\phi}^{\text{T}}\textbf{S}\boldsymbol{\phi})\beta^2\boldsymbol{\phi}(x)^{\text{T}}\left(\textbf{S}-\frac{\textbf{S}\boldsymbol{\phi}(x)\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}}{\beta^{-1}+\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}\boldsymbol{\phi}(x)}\right)\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)
    why: The inner inverse is that of a scalar, so it becomes a denominator.
  - tex: = (\beta^{-1}+\boldsymbol{\phi}^{\text{T}}\textbf{S}\boldsymbol{\phi})\beta^2\left(\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}-\frac{\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}\boldsymbol{\phi}(x)\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}}{\beta^{-1}+\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}\boldsymbol{\phi}(x)}\right)\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)
    why: Take the row vector into the bracket.
  - tex: = \beta^2\left(\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}-\frac{\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}\boldsymbol{\phi}(x)\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}}{\beta^{-1}+\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}\boldsymbol{\phi}(x)}\right)(\beta^{-1}+\boldsymbol{\phi}^{\text{T}}\textbf{S}\boldsymbol{\phi})\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)
    why: The first factor is a scalar, so it can move to the right.
  - tex: = \beta^2\left(\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}(\beta^{-1}+\boldsymbol{\phi}^{\text{T}}\textbf{S}\boldsymbol{\phi})-\frac{\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}\boldsymbol{\phi}(x)\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}}{\beta^{-1}+\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}\boldsymbol{\phi}(x)}(\beta^{-1}+\boldsymbol{\phi}^{\text{T}}\textbf{S}\boldsymbol{\phi})\right)\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)
    why: Multiply both terms by that scalar.
  - tex: = \beta^2\left[\beta^{-1}\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}+\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}\boldsymbol{\phi}^{\text{T}}\textbf{S}\boldsymbol{\phi}-\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}\boldsymbol{\phi}(x)\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}\right]\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)
    why: Multiply out. The notes leave the scalar in the middle term unbracketed, so a row multiplies a row.
    erratum: = \beta^2\left[\beta^{-1}\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}+\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}(\boldsymbol{\phi}^{\text{T}}\textbf{S}\boldsymbol{\phi})-\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}\boldsymbol{\phi}(x)\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}\right]\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)
  - tex: = \beta^2\left[\beta^{-1}\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}\right]\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)
    why: The last two terms cancel.
  - tex: = \beta\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}\displaystyle\sum_{n=1}^Nt_n\boldsymbol{\phi}(x_n)
    why: This is the predictive mean, (1.70).
