id: '1.97'
title: Entropy from counting arrangements
symbols:
  n, N: positive integer
given:
  - \sum_i n_i = N
  - p_i = \frac{n_i}{N}
steps:
  - tex: H = \frac{1}{N}\ln N!-\frac{1}{N}\displaystyle\sum_i\ln n_i!
    why: The entropy is the log of the multiplicity, per object, (1.95).
  - tex: \simeq \frac{1}{N}\left(N\ln N-N\right)-\frac{1}{N}\displaystyle\sum_i\left(n_i\ln n_i-n_i\right)
    why: Stirling's approximation, (1.96), with every count large. The notes write an arrow, which is replaced by \simeq.
  - tex: = \ln N-1-\frac{1}{N}\displaystyle\sum_i\left(n_i\ln n_i\right)+\frac{1}{N}\displaystyle\sum_i\left(n_i\right)
    why: Multiply out and split the sum.
  - tex: = \ln N-1-\displaystyle\sum_i\frac{n_i}{N}\ln n_i+\frac{1}{N}N
    why: The counts add up to N.
  - tex: = 1\cdot\ln N-\displaystyle\sum_i\frac{n_i}{N}\ln n_i
    why: The constants cancel.
  - tex: = \displaystyle\sum_i\frac{n_i}{N}\ln N-\displaystyle\sum_i\frac{n_i}{N}\ln n_i
    why: Write 1 as the sum of the fractions in each bin.
  - tex: = -\displaystyle\sum_i\left[-\frac{n_i}{N}\ln N+\frac{n_i}{N}\ln n_i\right]
    why: Merge the sums.
  - tex: = -\displaystyle\sum_i\frac{n_i}{N}\ln \frac{n_i}{N}
    why: A difference of logs is the log of a ratio.
  - tex: = -\displaystyle\sum_ip_i\ln p_i
    why: The fractions are the probabilities of the bins.
