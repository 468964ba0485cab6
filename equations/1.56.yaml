id: '1.56'
title: The maximum likelihood variance
uses: ['1.54']
symbols:
  \sigma_{ML}: positive
steps:
  - tex: \frac{d}{d\sigma^2} \ln p(\textbf{x}|\mu,\sigma^2) = \frac{d}{d\sigma^2}\left(-\frac{1}{2\sigma^2}\displaystyle\sum_{n=1}^N(x_n-\mu)^2-\frac{N}{2}\ln(\sigma^2)-\frac{N}{2}\ln(2\pi)\right)
    why: Differentiate the log likelihood, (1.54), with the variance as the variable.
  - tex: = \frac{1}{2(\sigma^2)^2}\displaystyle\sum_{n=1}^N(x_n-\mu)^2-\frac{N}{2}\frac{1}{\sigma^2}-0
    why: Differentiate term by term.
  - tex: \left.\frac{d}{d\sigma^2} \ln p(\textbf{x}|\mu,\sigma^2)\right|_{\sigma^2=\sigma^2_{ML}} =0
    why: The derivative vanishes at the maximum.
  - tex: \Leftrightarrow \frac{1}{2(\sigma_{ML}^2)^2}\displaystyle\sum_{n=1}^N(x_n-\mu)^2-\frac{N}{2}\frac{1}{\sigma_{ML}^2} =0
    why: Put in the derivative found above.
  - tex: \Leftrightarrow \frac{1}{(\sigma_{ML}^2)}\displaystyle\sum_{n=1}^N(x_n-\mu)^2-N =0
    why: Multiply by twice the variance.
  - tex: \Leftrightarrow \sigma_{ML}^2 =\frac{1}{N}\displaystyle\sum_{n=1}^N(x_n-\mu)^2
    why: Solve for the variance.
  - tex: \Leftrightarrow \sigma_{ML}^2 =\frac{1}{N}\displaystyle\sum_{n=1}^N(x_n-\mu_{ML})^2
    why: At the joint maximum the mean is its own estimate, (1.55). The notes leave that unstated, and cite (1.56); here it is a given.
    given:
      - \mu_{ML} = \mu
