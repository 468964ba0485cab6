id: 1.69-5
title: The precision of the prediction
uses: [1.69-3]
given:
  - a = \boldsymbol{\phi}(x)^T \mathbf{S} \boldsymbol{\phi}(x)
steps:
  - tex: \beta-\beta^2\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}_1\boldsymbol{\phi}(x) = \beta-\beta^2\boldsymbol{\phi}(x)^{\text{T}}(\textbf{S}_1^{-1})^{-1}\boldsymbol{\phi}(x)
    why: S_1 is the inverse of its inverse.
  - tex: = \beta-\beta^2\boldsymbol{\phi}(x)^{\text{T}}(\beta\boldsymbol{\phi}\boldsymbol{\phi}^{\text{T}}+\textbf{S}^{-1})^{-1}\boldsymbol{\phi}(x)
    why: The definition of S_1.
  - tex: = \beta-\beta^2\boldsymbol{\phi}(x)^{\text{T}}(\textbf{S}^{-1}+\boldsymbol{\phi}\beta\boldsymbol{\phi}^{\text{T}})^{-1}\boldsymbol{\phi}(x)
    why: Arrange the sum for the Woodbury identity.
  - tex: = \beta-\beta^2\boldsymbol{\phi}(x)^{\text{T}}\left(\textbf{S}-\textbf{S}\boldsymbol{\phi}(x)\{\beta^{-1}+\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}\boldsymbol{\phi}(x)\}^{-1}\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}\right)\boldsymbol{\phi}(x)
    why: The Woodbury identity, (C.7).
  - tex: = \beta-\beta^2\boldsymbol{\phi}(x)^{\text{T}}\left(\textbf{S}-\frac{\textbf{S}\boldsymbol{\phi}(x)\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}}{\beta^{-1}+\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}\boldsymbol{\phi}(x)}\right)\boldsymbol{\phi}(x)
    why: The inner inverse is that of a scalar, so it becomes a denominator.
  - tex: = \beta-\beta^2\left(a-\frac{a^2}{\beta^{-1}+a}\right)
    why: Multiply out, and write a for the quadratic form.
  - tex: = \beta-\beta^2\left(\frac{a(\beta^{-1}+a)-a^2}{\beta^{-1}+a}\right)
    why: Put the bracket over a common denominator.
  - tex: = \beta-\frac{a\beta}{\beta^{-1}+a}
    why: The squares of a cancel.
  - tex: = \frac{\beta(\beta^{-1}+a)-a\beta}{\beta^{-1}+a}
    why: Put both terms over a common denominator.
  - tex: = \frac{1}{\beta^{-1}+a}
    why: The numerator is 1.
  - tex: = \frac{1}{\beta^{-1}+\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}\boldsymbol{\phi}(x)}
    why: Write a out again. This is the reciprocal of the predictive variance, (1.71).
