# The notes only link to a proof; this one is supplied.
id: '1.48'
title: The Gaussian is normalised
symbols:
  \sigma: positive
given:
  - Z = \int_{-\infty}^{\infty} \exp\left(-\frac{x^2}{2\sigma^2}\right) dx
steps:
  - tex: Z^2 = \left(\int_{-\infty}^{\infty} \exp\left(-\frac{x^2}{2\sigma^2}\right) dx\right) \left(\int_{-\infty}^{\infty} \exp\left(-\frac{y^2}{2\sigma^2}\right) dy\right)
    why: The integrand of Z has no elementary antiderivative, so square Z, naming the second variable y.
  - tex: = \int_{-\infty}^{\infty} \int_{-\infty}^{\infty} \exp\left(-\frac{x^2 + y^2}{2\sigma^2}\right) dx \, dy
    why: The product is one integral over the plane.
  - tex: = \int_0^{2\pi} \int_0^{\infty} \exp\left(-\frac{r^2}{2\sigma^2}\right) r \, dr \, d\theta
    why: Change to polar coordinates, whose Jacobian is r.
  - tex: = 2\pi \int_0^{\infty} \exp\left(-\frac{r^2}{2\sigma^2}\right) r \, dr
    why: The integrand does not depend on the angle.
  - tex: = 2\pi \left[-\sigma^2 \exp\left(-\frac{r^2}{2\sigma^2}\right)\right]_0^{\infty}
    why: The factor r gives the integrand an antiderivative.
  - tex: = 2\pi\sigma^2
    why: The exponential is 1 at the origin and vanishes at infinity.
  - tex: Z = (2\pi\sigma^2)^{1/2}
    why: Z integrates a positive function, so it is the positive root.
  - tex: \int_{-\infty}^{\infty} \mathcal{N}(x \mid \mu, \sigma^2) \, dx = \frac{1}{(2\pi\sigma^2)^{1/2}} \int_{-\infty}^{\infty} \exp\left(-\frac{(x - \mu)^2}{2\sigma^2}\right) dx
    why: The definition of the Gaussian, (1.46).
  - tex: = \frac{Z}{(2\pi\sigma^2)^{1/2}}
    why: Shifting x by the mean does not change an integral over the whole line.
  - tex: = 1
    why: Substitute the value of Z.
