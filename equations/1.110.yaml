id: '1.110'
title: The entropy of a Gaussian
symbols:
  \sigma: positive
given:
  - p(x) = \mathcal{N}(x \mid \mu, \sigma^2)
steps:
  - tex: \text{H}[x] = -\int_{-\infty}^{\infty}p(x)\ln p(x)\text{d}x
    why: The definition of differential entropy, (1.104).
  - tex: = -\int_{-\infty}^{\infty}p(x)\ln\left(\frac{1}{(2\pi\sigma^2)^{1/2}}\exp\left\{-\frac{(x-\mu)^2}{2\sigma^2}\right\}\right) \text{d}x
    why: Put the Gaussian, (1.109), into the logarithm.
  - tex: = -\int_{-\infty}^{\infty}p(x)\left[\ln\frac{1}{(2\pi\sigma^2)^{1/2}}-\frac{(x-\mu)^2}{2\sigma^2}\right] \text{d}x
    why: The log of a product is a sum of logs.
  - tex: = \frac12\ln(2\pi\sigma^2)\int_{-\infty}^{\infty}p(x)\text{d}x+\frac{1}{2\sigma^2}\int_{-\infty}^{\infty}p(x)(x-\mu)^2 \text{d}x
    why: Integrate term by term.
  - tex: = \frac12\ln(2\pi\sigma^2)\cdot 1+\frac{1}{2\sigma^2}\sigma^2
    why: The integrals are the normalisation, (1.105), and the variance, (1.107).
  - tex: = \frac12\{1+\ln(2\pi\sigma^2)\}
    why: Collect the terms.
