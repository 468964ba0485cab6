id: '1.89'
title: The best prediction is the conditional mean
symbols:
  y: function
steps:
  - tex: \int\{y(\textbf{x})-t\}p(\textbf{x},t)\text{d}t =0
    why: The first variation, (1.88), vanishes at the minimum.
  - tex: \Leftrightarrow \int y(\textbf{x})p(\textbf{x},t)\text{d}t-\int tp(\textbf{x},t)\text{d}t =0
    why: Split the integral.
  - tex: \Leftrightarrow y(\textbf{x})\int p(\textbf{x},t)\text{d}t-\int tp(\textbf{x},t)\text{d}t =0
    why: The prediction does not depend on t.
  - tex: \Leftrightarrow y(\textbf{x}) p(\textbf{x})-\int tp(\textbf{x},t)\text{d}t =0
    why: The sum rule, (1.31).
  - tex: \Leftrightarrow y(\textbf{x}) =\frac{\int tp(\textbf{x},t)\text{d}t}{p(\textbf{x})}
    why: Solve for the prediction.
  - tex: = \int t\frac{p(\textbf{x},t)}{p(\textbf{x})}\text{d}t
    why: Take the denominator inside the integral.
  - tex: = \int tp(t|\textbf{x})\text{d}t
    why: The product rule, (1.32).
  - tex: = \mathbb{E}_t[t|\textbf{x}]
    why: The definition of a conditional expectation, (1.37).
