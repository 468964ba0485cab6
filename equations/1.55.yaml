id: '1.55'
title: The maximum likelihood mean
uses: ['1.54']
steps:
  - tex: \frac{d}{d\mu} \ln p(\textbf{x}|\mu,\sigma^2) = \frac{d}{d\mu}\left(-\frac{1}{2\sigma^2}\displaystyle\sum_{n=1}^N(x_n-\mu)^2-\frac{N}{2}\ln(\sigma^2)-\frac{N}{2}\ln(2\pi)\right)
    why: Differentiate the log likelihood, (1.54).
  - tex: = -(-2)\frac{1}{2\sigma^2}\displaystyle\sum_{n=1}^N(x_n-\mu)-0-0
    why: Only the sum of squares depends on the mean.
  - tex: = 2\frac{1}{2\sigma^2}\displaystyle\sum_{n=1}^N(x_n-\mu)
    why: The two minus signs cancel.
  - tex: \left.\frac{d}{d\mu} \ln p(\textbf{x}|\mu,\sigma^2)\right|_{\mu=\mumu_{ML}} =0
    why: The derivative vanishes at the maximum. The notes type \mumu for \mu.
    erratum: \left.\frac{d}{d\mu} \ln p(\textbf{x}|\mu,\sigma^2)\right|_{\mu=\mu_{ML}} =0
  - tex: \Leftrightarrow 2\frac{1}{2\sigma^2}\displaystyle\sum_{n=1}^N(x_n-\mu_{ML}) =0
    why: Put in the derivative found above.
  - tex: \Rightarrow \displaystyle\sum_{n=1}^N(x_n-\mu_{ML}) =0
    why: Multiply by the variance.
  - tex: \Leftrightarrow N\mu_{ML} =\displaystyle\sum_{n=1}^Nx_n
    why: The sum holds N copies of the estimate.
  - tex: \Leftrightarrow \mu_{ML} =\frac{1}{N}\displaystyle\sum_{n=1}^Nx_n
    why: Divide by N, which leaves the sample mean.
