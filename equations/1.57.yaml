id: '1.57'
title: The sample mean is unbiased
symbols:
  \sigma: positive
given:
  - x_n \sim \mathcal{N}(\mu, \sigma^2)
  - \mu_{ML} = \frac{1}{N}\sum_{n=1}^N x_n
steps:
  - tex: \mathbb{E}[\mu_{ML}] = \mathbb{E}\left[\frac{1}{N}\displaystyle\sum_{n=1}^Nx_n\right]
    why: The estimate of the mean, (1.55).
  - tex: = \frac{1}{N}\mathbb{E}\left[\displaystyle\sum_{n=1}^Nx_n\right]
    why: A constant factor moves outside an expectation.
  - tex: = \frac{1}{N}\displaystyle\sum_{n=1}^N\mathbb{E}\left[x_n\right]
    why: Expectation is linear. The notes appeal to independence, which is not needed.
  - tex: = \frac{1}{N}\displaystyle\sum_{n=1}^N\mu
    why: Each draw has the same mean, (1.49).
  - tex: = \mu
    why: The sum has N equal terms.
