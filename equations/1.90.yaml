id: '1.90'
title: The expected loss splits into error and noise
symbols:
  y: function
given:
  - L = (y(\mathbf{x}) - t)^2
steps:
  - tex: \mathbb{E}[L] = \int\int\{y(\textbf{x})-t\}^2p(\textbf{x},t)\text{d}t\text{d}\textbf{x}
    why: The expected squared loss, (1.87).
  - tex: = \int\int\left[\{y(\textbf{x})-\mathbb{E}[t|\textbf{x}]\}^2+2\{y(\textbf{x})-\mathbb{E}[t|\textbf{x}]\}\{\mathbb{E}[t|\textbf{x}]-t\}+\{\mathbb{E}[t|\textbf{x}]-t\}^2\right]p(\textbf{x},t)\text{d}t\text{d}\textbf{x}
    why: Subtract the conditional mean, add it back, and expand the square.
  - tex: = \int\int\{y(\textbf{x})-\mathbb{E}[t|\textbf{x}]\}^2p(\textbf{x},t)\text{d}t\text{d}\textbf{x}+\int\int 2\{y(\textbf{x})-\mathbb{E}[t|\textbf{x}]\}\{\mathbb{E}[t|\textbf{x}]-t\}p(\textbf{x},t)\text{d}t\text{d}\textbf{x}+\int\int\{\mathbb{E}[t|\textbf{x}]-t\}^2p(\textbf{x},t)\text{d}t\text{d}\textbf{x}
    why: Integrate term by term.
  - tex: = \underbrace{\int\{y(\textbf{x})-\mathbb{E}[t|\textbf{x}]\}^2p(t)\text{d}t}_{(1)}+\int\int 2\{y(\textbf{x})-\mathbb{E}[t|\textbf{x}]\}\{\mathbb{E}[t|\textbf{x}]-t\}\underbrace{p(t|\textbf{x})p(\textbf{x})}_{(2)}\text{d}t\text{d}\textbf{x}+\int\int\{\mathbb{E}[t|\textbf{x}]-t\}^2\underbrace{p(t|\textbf{x})p(\textbf{x})}_{(2)}\text{d}t\text{d}\textbf{x}
    why: The sum rule, (1.31), in (1) and the product rule, (1.32), in (2). In (1) the notes integrate out the wrong variable, and the later rows copy that.
    erratum: = \underbrace{\int\{y(\textbf{x})-\mathbb{E}[t|\textbf{x}]\}^2p(\textbf{x})\text{d}\textbf{x}}_{(1)}+\int\int 2\{y(\textbf{x})-\mathbb{E}[t|\textbf{x}]\}\{\mathbb{E}[t|\textbf{x}]-t\}\underbrace{p(t|\textbf{x})p(\textbf{x})}_{(2)}\text{d}t\text{d}\textbf{x}+\int\int\{\mathbb{E}[t|\textbf{x}]-t\}^2\underbrace{p(t|\textbf{x})p(\textbf{x})}_{(2)}\text{d}t\text{d}\textbf{x}
  - tex: = \int\{y(\textbf{x})-\mathbb{E}[t|\textbf{x}]\}^2p(t)\text{d}t+\int 2\{y(\textbf{x})-\mathbb{E}[t|\textbf{x}]\}p(\textbf{x})\left[\int\{\mathbb{E}[t|\textbf{x}]-t\}p(t|\textbf{x})\text{d}t\right]\text{d}\textbf{x}+\int\left[\int\{\mathbb{E}[t|\textbf{x}]-t\}^2p(t|\textbf{x})\text{d}t \right]p(\textbf{x})\text{d}\textbf{x}
    why: Integrate over t first in the last two terms.
  - tex: = \int\{y(\textbf{x})-\mathbb{E}[t|\textbf{x}]\}^2p(t)\text{d}t+\int 2\{y(\textbf{x})-\mathbb{E}[t|\textbf{x}]\}p(\textbf{x})\underbrace{\left[\mathbb{E}[t|\textbf{x}]-\mathbb{E}[t|\textbf{x}]\right]}_{(3)}\text{d}\textbf{x}+\int\underbrace{\left[\text{var}[t|\textbf{x}]\right]}_{(4)}p(\textbf{x})\text{d}\textbf{x}
    why: A conditional density integrates to 1, which with (1.37) gives (3); (4) is the conditional variance.
  - tex: = \int\{y(\textbf{x})-\mathbb{E}[t|\textbf{x}]\}^2p(t)\text{d}t+\int\text{var}[t|\textbf{x}]p(\textbf{x})\text{d}\textbf{x}
    why: The cross term vanishes. The first term still carries the typo of step 4.
