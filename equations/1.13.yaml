id: '1.13'
title: The denominator of Bayes' theorem
symbols:
  Y: discrete random
steps:
  - tex: p(X) = \displaystyle\sum_Yp(X,Y)
    why: The sum rule, (1.10).
  - tex: = \displaystyle\sum_Yp(X|Y)p(Y)
    why: The product rule, (1.11).
