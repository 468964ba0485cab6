id: '1.39'
title: The variance in terms of moments
symbols:
  f: function
steps:
  - tex: \text{var}[f] = \mathbb{E}\left[(f(x)-\mathbb{E}[f(x)])^2\right]
    why: The definition of the variance, (1.38).
  - tex: = \int p(x)\left((f(x)-\mathbb{E}[f(x)])^2\right)\text{d}x
    why: Write the expectation as an integral, (1.34).
  - tex: = \int p(x)\left(f(x)^2-2(f(x)\mathbb{E}[f(x)])^2+(\mathbb{E}[f(x)])^2\right)\text{d}x
    why: Expand the square. The notes square the cross term by mistake.
    erratum: = \int p(x)\left(f(x)^2-2f(x)\mathbb{E}[f(x)]+(\mathbb{E}[f(x)])^2\right)\text{d}x
  - tex: = \int p(x)f(x)^2\text{d}x+\int p(x)\left(-2(f(x)\mathbb{E}[f(x)])\right)\text{d}x+\int p(x)(\mathbb{E}[f(x)])^2\text{d}x
    why: Integrate term by term.
  - tex: = \int p(x)f(x)^2\text{d}x-2\mathbb{E}[f(x)]\int p(x)(f(x))\text{d}x+\mathbb{E}[f(x)]^2\int p(x)\text{d}x
    why: An expectation is a constant, so it moves outside the integral.
  - tex: = \mathbb{E}[f(x)^2]-2\mathbb{E}[f(x)]\cdot\mathbb{E}[f(x)]+\mathbb{E}[f(x)]^2\cdot 1
    why: Two integrals are expectations, (1.34), and the density integrates to 1, (1.26).
  - tex: = \mathbb{E}[f(x)^2]-\mathbb{E}[f(x)]^2
    why: Collect the terms.
