id: '1.50'
title: The second moment of a Gaussian
symbols:
  \sigma: positive
given:
  - x \sim \mathcal{N}(\mu, \sigma^2)
steps:
  - tex: \mathbb{E}[x^2] = \int_{-\infty}^{\infty}x^2\frac{1}{\sqrt{2\pi\sigma ^2}}\exp(-\frac{(x-\mu)^2}{2\sigma ^2})\text{d}x
    why: Write the expectation as an integral.
  - tex: = \int_{-\infty}^{\infty}(y+\mu)^2\frac{1}{\sqrt{2\pi\sigma ^2}}\exp(-\frac{y^2}{2\sigma ^2})dy
    why: Substitute y = x - μ, so that dy = dx. The notes say this inside the row; here it is a comment.
  - tex: = \int_{-\infty}^{\infty}(y^2+2y\mu+\mu^2)\frac{1}{\sqrt{2\pi\sigma ^2}}\exp(-\frac{y^2}{2\sigma ^2})dy
    why: Expand the square.
  - tex: = \underbrace{\int_{-\infty}^{\infty}y^2\frac{1}{\sqrt{2\pi\sigma ^2}}\exp(-\frac{y^2}{2\sigma ^2})dy}_{(1)}+\underbrace{2\mu\int_{-\infty}^{\infty}y\frac{1}{\sqrt{2\pi\sigma ^2}}\exp(-\frac{y^2}{2\sigma ^2})dy}_{(2)}+\underbrace{\mu^2\int_{-\infty}^{\infty}\frac{1}{\sqrt{2\pi\sigma ^2}}\exp(-\frac{y^2}{2\sigma ^2})dy}_{(3)}
    why: Integrate term by term.
  - tex: = \underbrace{\left[y(-\sigma^2)\frac{1}{\sqrt{2\pi\sigma ^2}}\exp(-\frac{y^2}{2\sigma ^2})\right]_{-\infty}^{\infty}+\int_{-\infty}^{\infty}\sigma^2\frac{1}{\sqrt{2\pi\sigma ^2}}\exp(-\frac{y^2}{2\sigma ^2})dy}_{(1)}+\underbrace{2\mu\cdot 0}_{(2)}+\underbrace{\mu^2\cdot 1}_{(3)}
    why: Integrate (1) by parts. The integrand of (2) is odd, and (3) is the normalisation, (1.48).
  - tex: = \underbrace{0+\sigma^2\int_{-\infty}^{\infty}\frac{1}{\sqrt{2\pi\sigma ^2}}\exp(-\frac{y^2}{2\sigma ^2})dy}_{(1)}+\mu^2
    why: The boundary term vanishes at both ends.
  - tex: = \underbrace{0+\sigma^2\cdot 1}_{(1)}+\mu^2
    why: The normalisation, (1.48), once more.
