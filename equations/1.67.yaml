id: '1.67'
title: Maximising the posterior is regularised least squares
uses: ['1.62']
symbols:
  \alpha: positive
given:
  - p(\mathbf{w} \mid \alpha) = \mathcal{N}(\mathbf{w} \mid \mathbf{0}, \alpha^{-1} \mathbf{I})
steps:
  - tex: '-\ln p(\textbf{t}|\textbf{x},\textbf{w},\beta)p(\textbf{w},\alpha) = -\ln p(\textbf{t}|\textbf{x},\textbf{w},\beta)-\ln p(\textbf{w},\alpha)'
    why: Take the negative log of the right side of (1.66). The notes twice write the prior with a comma for the bar, which makes it a joint density.
    erratum: '-\ln p(\textbf{t}|\textbf{x},\textbf{w},\beta)p(\textbf{w}|\alpha) = -\ln p(\textbf{t}|\textbf{x},\textbf{w},\beta)-\ln p(\textbf{w}|\alpha)'
  - tex: = \frac{\beta}{2}\displaystyle\sum_{n=1}^N(t_n-y(x_n,\textbf{w}))^2-\frac{N}{2}\ln\beta+\frac{N}{2}\ln(2\pi)-\ln\left[\left(\frac{\alpha}{2\pi}\right)^{(M+1)/2}\exp\left\{-\frac{\alpha}{2}\textbf{w}^{\text{T}}\textbf{w}\right\}\right]
    why: Put in the log likelihood, (1.62), and the prior, (1.65). This follows only once the comma above is corrected.
  - tex: = \frac{\beta}{2}\displaystyle\sum_{n=1}^N(t_n-y(x_n,\textbf{w}))^2-\frac{N}{2}\ln\beta+\frac{N}{2}\ln(2\pi)-\frac{M+1}{2}\ln\frac{\alpha}{2\pi}+\frac{\alpha}{2}\textbf{w}^{\text{T}}\textbf{w}
    why: Take the log of the prior.
  - tex: = \underbrace{\frac{\beta}{2}\displaystyle\sum_{n=1}^N(t_n-y(x_n,\textbf{w}))^2+\frac{\alpha}{2}\textbf{w}^{\text{T}}\textbf{w}}_{(1)}-\frac{N}{2}\ln\beta+\frac{N}{2}\ln(2\pi)-\frac{M+1}{2}\ln\frac{\alpha}{2\pi}
    why: Only (1) depends on the weights, so the most probable weights minimise it. The notes say that they maximise it.
