id: '1.88'
title: The first variation of the expected squared loss
symbols:
  y, \eta: function
given:
  - L(y) = (y - t)^2
steps:
  - tex: \mathbb{E}[L(y(\textbf{x})+\epsilon\eta(\textbf{x}))] = \mathbb{E}[L(y(\textbf{x}))]+\epsilon\int\int \frac{\delta L}{\delta\textbf{x}}\eta(\textbf{x})\text{d}\textbf{x}\text{d}t+O(\epsilon^2)
    why: Expand to first order, (D.3). The notes differentiate by the input instead of the prediction, and leave out the density.
    erratum: \mathbb{E}[L(y(\textbf{x})+\epsilon\eta(\textbf{x}))] = \mathbb{E}[L(y(\textbf{x}))]+\epsilon\int\int \frac{\partial L(y(\textbf{x}))}{\partial y(\textbf{x})}p(\textbf{x},t)\eta(\textbf{x})\text{d}\textbf{x}\text{d}t+O(\epsilon^2)
  - tex: = \mathbb{E}[L(y(\textbf{x}))]+2\epsilon\int\int\{y(\textbf{x})-t\}p(\textbf{x},t)\eta(\textbf{x})\text{d}\textbf{x}\text{d}t+O(\epsilon^2)
    why: Differentiate the squared loss.
  - tex: = \mathbb{E}[L(y(\textbf{x}))]+2\epsilon\int \text{d}\textbf{x}\underbrace{\eta(\textbf{x})\int\{y(\textbf{x})-t\}p(\textbf{x},t)\text{d}t}_{(1)}+O(\epsilon^2)
    why: Integrate over t first. At a minimum, (1) must vanish for every η.
