id: '1.109'
title: The density of greatest entropy is Gaussian
symbols:
  \sigma: positive
steps:
  - tex: \int_{-\infty}^{\infty}p(x)\text{d}x=1
    why: The density (1.108) must be normalised, so its quadratic exponent opens downwards. No arrow follows, so the row is marked as a premise.
    premise: true
  - tex: e^{-1+\lambda_1}\exp\{\lambda_2x+\lambda_3(x-\mu)^2\} = \frac{1}{(2\pi\sigma^2)^{1/2}}\exp\left\{-\frac{(x-\mu)^2}{2\sigma^2}\right\}
    why: It is therefore the Gaussian with the required mean and variance. This row is marked as a premise for every x.
    premise: true
    for_all: x
  - tex: \lambda_1 =1+\ln\frac{1}{(2\pi\sigma^2)^{1/2}}
    why: Compare the two sides at the mean, with the linear term gone.
  - tex: \lambda_2 =0
    why: Compare the terms of first order in the exponents.
  - tex: \lambda_3 =-\frac{1}{2\sigma^2}
    why: Compare the terms of second order in the exponents.
