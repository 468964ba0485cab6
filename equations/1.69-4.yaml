id: 1.69-4
title: The two cross terms are equal
uses: [1.69-3]
steps:
  - tex: \boldsymbol{\phi}(x_i)^{\text{T}}\textbf{S}_1\boldsymbol{\phi}(x) = (\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}_1^{\text{T}}(\boldsymbol{\phi}(x_i)^{\text{T}})^{\text{T}})^{\text{T}}
    why: Transpose twice; the inner transpose reverses the product.
  - tex: = (\boldsymbol{\phi}(x)^{\text{T}}\textbf{S}_1\boldsymbol{\phi}(x_i))^{\text{T}}
    why: S_1 is symmetric, (1.69-3).
  - tex: = \boldsymbol{\phi}(x)^{\text{T}}\textbf{S}_1\boldsymbol{\phi}(x_i)
    why: A scalar is its own transpose.
