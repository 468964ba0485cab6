id: '1.54'
title: The log likelihood of Gaussian data
symbols:
  \sigma: positive
given:
  - \mathbf{x} = (x_1, \ldots, x_N)^T
  - p(\mathbf{x} \mid \mu, \sigma^2) = \prod_{n=1}^N \mathcal{N}(x_n \mid \mu, \sigma^2)
steps:
  - tex: \ln p(\textbf{x}|\mu,\sigma^2) = \ln\displaystyle\prod_{n=1}^N\frac{1}{(2\pi\sigma^2)^{1/2}}\exp\left\{-\frac{1}{2\sigma^2}(x_n-\mu)^2\right\}
    why: The likelihood of independent draws, (1.53), with the density written out.
  - tex: = \ln\left[\left(\frac{1}{(2\pi\sigma^2)^{1/2}}\right)^N\exp\left\{-\displaystyle\sum_{n=1}^N\frac{1}{2\sigma^2}(x_n-\mu)^2\right\}\right]
    why: A product of exponentials is the exponential of a sum. Square brackets are added to show that ln covers both factors.
  - tex: = \ln\left(\frac{1}{(2\pi\sigma^2)^{1/2}}\right)^N+\ln\exp\left\{-\displaystyle\sum_{n=1}^N\frac{1}{2\sigma^2}(x_n-\mu)^2\right\}
    why: The log of a product is a sum of logs.
  - tex: = \ln\left(2\pi\sigma^2\right)^{-N/2}+\ln\exp\left\{-\displaystyle\sum_{n=1}^N\frac{1}{2\sigma^2}(x_n-\mu)^2\right\}
    why: Write the reciprocal root as a power.
  - tex: = -\frac{N}{2}\ln(2\pi\sigma^2)-\displaystyle\sum_{n=1}^N\frac{1}{2\sigma^2}(x_n-\mu)^2
    why: Bring the exponent down; ln undoes exp.
  - tex: = -\frac{1}{2\sigma^2}\displaystyle\sum_{n=1}^N(x_n-\mu)^2-\frac{N}{2}\ln(\sigma^2)-\frac{N}{2}\ln(2\pi)
    why: Split the logarithm and reorder.
