id: '1.58'
title: The maximum likelihood variance is biased
uses: ['1.57']
given:
  - \sigma^2_{ML} = \frac{1}{N}\sum_{n=1}^N (x_n - \mu_{ML})^2
steps:
  - tex: \mathbb{E}[\sigma^2_{ML}] = \mathbb{E}\left[\frac{1}{N}\displaystyle\sum_{n=1}^N(x_n-\mu_{ML})^2\right]
    why: The estimate of the variance, (1.56).
  - tex: = \frac{1}{N}\mathbb{E}\left[\displaystyle\sum_{n=1}^N(x_n-\mu-[\mu_{ML}-\mu])^2\right]
    why: Subtract the true mean from both the draw and the estimate.
  - tex: = \frac{1}{N}\mathbb{E}\left[\displaystyle\sum_{n=1}^N\{(x_n-\mu)^2-2(x_n-\mu)(\mu_{ML}-\mu)+(\mu_{ML}-\mu)^2\}\right]
    why: Expand the square.
  - tex: = \frac{1}{N}\mathbb{E}\left[\displaystyle\sum_{n=1}^N(x_n-\mu)^2\right]-\frac{2}{N}\mathbb{E}\left[\displaystyle\sum_{n=1}^N(x_n-\mu)(\mu_{ML}-\mu)\right]+\frac{1}{N}\mathbb{E}\left[\displaystyle\sum_{n=1}^N(\mu_{ML}-\mu)^2\right]
    why: Expectation is linear.
  - tex: = \frac{1}{N}\mathbb{E}\left[\displaystyle\sum_{n=1}^N(x_n-\mu)^2\right]-\frac{2}{N}\mathbb{E}\left[(\mu_{ML}-\mu)\displaystyle\sum_{n=1}^N(x_n-\mu)\right]+\frac{1}{N}\mathbb{E}\left[\displaystyle\sum_{n=1}^N(\mu_{ML}-\mu)^2\right]
    why: The error of the estimate does not depend on n, so it moves outside the middle sum.
  - tex: = \frac{1}{N}\displaystyle\sum_{n=1}^N\mathbb{E}\left[(x_n-\mu)^2\right]-\frac{2}{N}\mathbb{E}\left[(\mu_{ML}-\mu)\left(\displaystyle\sum_{n=1}^Nx_n-N\mu\right)\right]+\frac{1}{N}\mathbb{E}\left[\displaystyle\sum_{n=1}^N(\mu_{ML}-\mu)^2\right]
    why: Exchange the first sum with its expectation, and split the middle sum.
  - tex: = \frac{1}{N}\displaystyle\sum_{n=1}^N\sigma^2-\frac{2}{N}\mathbb{E}\left[(\mu_{ML}-\mu)N\left(\displaystyle\sum_{n=1}^N\frac{x_n}{N}-\mu\right)\right]+\frac{1}{N}\mathbb{E}\left[\displaystyle\sum_{n=1}^N(\mu_{ML}-\mu)^2\right]
    why: Each draw has the same variance. Take a factor N out of the middle term.
  - tex: = \frac{1}{N}\displaystyle\sum_{n=1}^N\sigma^2-\frac{2}{N}\mathbb{E}\left[(\mu_{ML}-\mu)N\left(\mu_{ML}-\mu\right)\right]+\frac{1}{N}\displaystyle\sum_{n=1}^N\mathbb{E}\left[(\mu_{ML}-\mu)^2\right]
    why: The inner sum is the sample mean, (1.55).
  - tex: = \frac{1}{N}N\sigma^2-2\mathbb{E}\left[\left(\mu_{ML}-\mu\right)^2\right]+\frac{1}{N}N\mathbb{E}\left[(\mu_{ML}-\mu)^2\right]
    why: Both remaining sums have N equal terms.
  - tex: = \sigma^2-\mathbb{E}\left[\left(\mu_{ML}-\mu\right)^2\right]
    why: Collect the terms.
  - tex: = \sigma^2-\frac{\sigma^2}{N}
    why: The variance of the mean of N independent draws is that of one draw, divided by N.
  - tex: = \frac{N-1}{N}\sigma^2
    why: The estimate is too small on average, by the factor (N - 1)/N.
