id: '1.41'
title: The covariance in terms of moments
steps:
  - tex: \text{cov}[x,y] = \mathbb{E}_{x,y}[\{x-\mathbb{E}[x]\}\{y-\mathbb{E}[y]\}]
    why: The definition of the covariance.
  - tex: = \mathbb{E}_{x,y}[\{xy-\mathbb{E}[x]y-\mathbb{E}[y]x+\mathbb{E}[x]\mathbb{E}[y]\}]
    why: Multiply out.
  - tex: = \int\int p(x,y)\{xy-\mathbb{E}[x]y-\mathbb{E}[y]x+\mathbb{E}[x]\mathbb{E}[y]\}]\text{d}x\text{d}y
    why: Write the expectation as an integral over the joint. The notes leave a stray closing bracket before dx.
    erratum: = \int\int p(x,y)\{xy-\mathbb{E}[x]y-\mathbb{E}[y]x+\mathbb{E}[x]\mathbb{E}[y]\}\text{d}x\text{d}y
  - tex: = \int\int p(x,y)xy\text{d}x\text{d}y-\int\int p(x,y)\mathbb{E}[x]y\text{d}x\text{d}y-\int\int p(x,y)\mathbb{E}[y]x\text{d}x\text{d}y+\int\int p(x,y)\mathbb{E}[x]\mathbb{E}[y]\text{d}x\text{d}y
    why: Integrate term by term.
  - tex: = \mathbb{E}_{x,y}[xy]-\mathbb{E}[x]\int\int p(x,y)y\text{d}x\text{d}y-\mathbb{E}[y]\int\int p(x,y)x\text{d}x\text{d}y+\mathbb{E}[x]\mathbb{E}[y]\int\int p(x,y)\text{d}x\text{d}y
    why: The means are constants, so they move outside the integrals.
  - tex: = \mathbb{E}_{x,y}[xy]-\mathbb{E}[x]\int p(y)y\text{d}y-\mathbb{E}[y]\int p(x)x\text{d}x+\mathbb{E}[x]\mathbb{E}[y]\int p(x)\text{d}x
    why: The sum rule, (1.31), integrates out one variable of each joint.
  - tex: = \mathbb{E}_{x,y}[xy]-\mathbb{E}[x]\mathbb{E}[y]-\mathbb{E}[y]\mathbb{E}[x]+\mathbb{E}[x]\mathbb{E}[y]\cdot 1
    why: Two integrals are means, and the density integrates to 1.
  - tex: = \mathbb{E}_{x,y}[xy]-\mathbb{E}[x]\mathbb{E}[y]
    why: Collect the terms.
