# The multipliers enforce the constraints, so p is any positive function.
id: '1.108'
title: The density of greatest entropy for a given mean and variance
symbols:
  p: positive function
  P: function
  \sigma: positive
steps:
  - tex: P(p(x)) = -\int_{-\infty}^{\infty}p(x)\ln p(x)\text{d}x+\lambda_1\left(\int_{-\infty}^{\infty}p(x)\text{d}x-1\right)+\lambda_2\left(\int_{-\infty}^{\infty}xp(x)\text{d}x-\mu\right)+\lambda_3\left(\int_{-\infty}^{\infty}(x-\mu)^2p(x)\text{d}x-\sigma^2\right)
    why: Add a Lagrange multiplier to the entropy for each of the constraints (1.105) to (1.107).
  - tex: = \int_{-\infty}^{\infty}\left[\vphantom{\sum}-p(x)\ln p(x)+\lambda_1p(x)+\lambda_2xp(x)+\lambda_3(x-\mu)^2p(x)\right]\text{d}x-(\lambda_1+\lambda_2\mu+\lambda_3\sigma^2)
    why: Merge the integrals.
  - tex: \frac{\partial}{\partial p(x)}\left[\vphantom{\sum}-p(x)\ln p(x)+\lambda_1p(x)+\lambda_2xp(x)+\lambda_3(x-\mu)^2p(x)\right] =0
    why: The integrand is stationary at every x. The notes write δ; it is replaced by ∂, as this is an ordinary derivative of the integrand.
  - tex: \Leftrightarrow -\ln p(x)-p(x)\frac{1}{p(x)}+\lambda_1+\lambda_2x+\lambda_3(x-\mu)^2 =0
    why: Differentiate term by term.
  - tex: \Leftrightarrow \ln p(x)=-1+\lambda_1+\lambda_2x+\lambda_3(x-\mu)^2
    why: Solve for the logarithm.
  - tex: \Leftrightarrow p(x)=\exp\left\{-1+\lambda_1+\lambda_2x+\lambda_3(x-\mu)^2\right\}
    why: Exponentiate.
