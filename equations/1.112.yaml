id: '1.112'
title: The chain rule for entropy
steps:
  - tex: \text{H}[\textbf{x},\textbf{y}] = -\int\int p(\textbf{x},\textbf{y})\ln p(\textbf{x},\textbf{y})\text{d}\textbf{x}\text{d}\textbf{y}
    why: The definition of entropy, (1.104), for the joint.
  - tex: = -\int\int p(\textbf{x},\textbf{y})\ln\{p(\textbf{y}|\textbf{x})p(\textbf{x})\}\text{d}\textbf{x}\text{d}\textbf{y}
    why: The product rule, (1.32); the prose of the notes cites (1.109). Braces are added to show that ln covers both factors.
  - tex: = -\int\int p(\textbf{x},\textbf{y})\{\ln p(\textbf{y}|\textbf{x})+\ln p(\textbf{x})\}\text{d}\textbf{x}\text{d}\textbf{y}
    why: The log of a product is a sum of logs.
  - tex: = -\int\int p(\textbf{x},\textbf{y})\ln p(\textbf{y}|\textbf{x})\text{d}\textbf{x}\text{d}\textbf{y}-\int\int p(\textbf{x},\textbf{y})\ln p(\textbf{x})\text{d}\textbf{x}\text{d}\textbf{y}
    why: Integrate term by term.
  - tex: = \text{H}[\textbf{y}|\textbf{x}]-\int p(\textbf{x})\ln p(\textbf{x})\text{d}\textbf{x}
    why: The first term is the conditional entropy, (1.111). The sum rule, (1.31), simplifies the second.
  - tex: = \text{H}[\textbf{y}|\textbf{x}]+\text{H}[\textbf{x}]
    why: The definition of entropy, (1.104).
