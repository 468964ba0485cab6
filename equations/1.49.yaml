id: '1.49'
title: The mean of a Gaussian
symbols:
  \sigma: positive
given:
  - x \sim \mathcal{N}(\mu, \sigma^2)
steps:
  - tex: \mathbb{E}[x] = \int_{-\infty}^{\infty}x\frac{1}{\sqrt{2\pi\sigma ^2}}\exp(-\frac{(x-\mu)^2}{2\sigma ^2})\text{d}x
    why: Write the expectation as an integral.
  - tex: = \int_{-\infty}^{\infty}(x-\mu)\frac{1}{\sqrt{2\pi\sigma ^2}}\exp(-\frac{(x-\mu)^2}{2\sigma ^2})dx+\int_{-\infty}^{\infty}\mu\frac{1}{\sqrt{2\pi\sigma ^2}}\exp(-\frac{(x-\mu)^2}{2\sigma ^2})\text{d}x
    why: Subtract the mean from x and add it back.
  - tex: = 0+\mu\int_{-\infty}^{\infty}\frac{1}{\sqrt{2\pi\sigma ^2}}\exp(-\frac{(x-\mu)^2}{2\sigma ^2})\text{d}x
    why: The first integrand is odd about the mean.
  - tex: = \mu\cdot 1
    why: The Gaussian is normalised, (1.48). The notes cite (1.49) here.
