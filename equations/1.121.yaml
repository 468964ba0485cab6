id: '1.121'
title: Mutual information is a reduction in entropy
steps:
  - tex: \text{I}[\textbf{x},\textbf{y}] = -\int\int p(\textbf{x},\textbf{y})\ln\left(\frac{p(\textbf{x})p(\textbf{y})}{p(\textbf{x},\textbf{y})}\right)\text{d}\textbf{x}\text{d}\textbf{y}
    why: The definition of mutual information, (1.120).
  - tex: = -\int\int p(\textbf{x},\textbf{y})\ln\left(\frac{p(\textbf{x})p(\textbf{y})}{p(\textbf{x}|\textbf{y})p(\textbf{y})}\right)\text{d}\textbf{x}\text{d}\textbf{y}
    why: The product rule, (1.32). Factorising the other way gives the same result with x and y exchanged.
  - tex: = -\int\int p(\textbf{x},\textbf{y})\ln\left(\frac{p(\textbf{x})}{p(\textbf{x}|\textbf{y})}\right)\text{d}\textbf{x}\text{d}\textbf{y}
    why: Cancel the marginal of y.
  - tex: = -\int\int p(\textbf{x},\textbf{y})\ln p(\textbf{x})\text{d}\textbf{x}\text{d}\textbf{y}-\left[-\int\int p(\textbf{x},\textbf{y})\ln p(\textbf{x}|\textbf{y})\text{d}\textbf{x}\text{d}\textbf{y}\right]
    why: The log of a ratio is a difference of logs.
  - tex: = -\int p(\textbf{x})\ln p(\textbf{x})\text{d}\textbf{x}-\text{H}[\textbf{x}|\textbf{y}]
    why: The sum rule, (1.31), in the first term; the second is the conditional entropy, (1.111).
  - tex: = \text{H}[\textbf{x}]-\text{H}[\textbf{x}|\textbf{y}]
    why: The definition of entropy, (1.104).
