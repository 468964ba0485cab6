id: independence
title: Conditioning on an independent variable changes nothing
given:
  - X \perp Y
steps:
  - tex: p(X,Y) =p(Y|X)p(X)
    why: The product rule, (1.11).
  - tex: \Leftrightarrow p(X)p(Y) =p(Y|X)p(X)
    why: The joint of independent variables is the product of their marginals.
  - tex: \Leftrightarrow p(Y) =p(Y|X)
    why: Divide by p(X).
