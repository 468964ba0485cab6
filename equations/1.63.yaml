id: '1.63'
title: The maximum likelihood noise precision
uses: ['1.62']
symbols:
  \beta_{ML}: positive
steps:
  - tex: \frac{d}{d\beta} \ln p(\textbf{t}|\textbf{x},\textbf{w},\beta) = \frac{d}{d\beta}\left(-\frac{\beta}{2}\displaystyle\sum_{n=1}^N(y(x_n,\textbf{w})-t_n)^2+\frac{N}{2}\ln\beta-\frac{N}{2}\ln(2\pi)\right)
    why: Differentiate the log likelihood, (1.62).
  - tex: = -\frac{1}{2}\displaystyle\sum_{n=1}^N(y(x_n,\textbf{w})-t_n)^2+\frac{N}{2}\frac{1}{\beta}-0
    why: Differentiate term by term.
  - tex: \left.\frac{d}{d\beta} \ln p(\textbf{t}|\textbf{x},\textbf{w},\beta)\right|_{\beta=\beta_ML}=0
    why: The derivative vanishes at the maximum. The notes leave the braces off the subscript ML, so it reads as β_M times L.
    erratum: \left.\frac{d}{d\beta} \ln p(\textbf{t}|\textbf{x},\textbf{w},\beta)\right|_{\beta=\beta_{ML}}=0
  - tex: \Leftrightarrow -\frac{1}{2}\displaystyle\sum_{n=1}^N(y(x_n,\textbf{w})-t_n)^2+\frac{N}{2}\frac{1}{\beta_{ML}}=0
    why: Put in the derivative found above. This follows only once the subscript above is corrected.
  - tex: \Leftrightarrow \frac{1}{\beta_{ML}}=\frac{1}{N}\displaystyle\sum_{n=1}^N(y(x_n,\textbf{w})-t_n)^2
    why: The noise variance is the mean squared residual.
