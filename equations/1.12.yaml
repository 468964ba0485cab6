id: '1.12'
title: Bayes' theorem
steps:
  - tex: p(X,Y)=p(X|Y)p(Y)
    why: The product rule, (1.11).
  - tex: p(X,Y)=p(X|Y)p(Y)=p(Y|X)p(X)
    why: The product rule holds with either variable first.
  - tex: p(X|Y)p(Y) =p(Y|X)p(X)
    why: So the two factorisations are equal.
  - tex: \Leftrightarrow p(Y|X) =\frac{p(X|Y)p(Y)}{p(X)}
    why: Divide by p(X).
