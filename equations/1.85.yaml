id: '1.85'
title: Combining two independent sources of evidence
given:
  - \mathbf{x}_{\text{I}} \perp \mathbf{x}_{\text{B}} \mid \mathcal{C}_k
wrt: \mathcal{C}_k
steps:
  - tex: p(\mathcal{C}_k|\textbf{x}_{\text{I}},\textbf{x}_{\text{B}}) = \frac{p(\textbf{x}_{\text{I}},\textbf{x}_{\text{B}}|\mathcal{C}_k)p(\mathcal{C}_k)}{p(\textbf{x}_{\text{I}},\textbf{x}_{\text{B}})}
    why: Bayes' theorem, (1.43).
  - tex: \propto p(\textbf{x}_{\text{I}},\textbf{x}_{\text{B}}|\mathcal{C}_k)p(\mathcal{C}_k)
    why: The denominator is the same for every class.
  - tex: = p(\textbf{x}_{\text{I}}|\mathcal{C}_k)p(\textbf{x}_{\text{B}}|\mathcal{C}_k)p(\mathcal{C}_k)
    why: The two observations are independent given the class, (1.84).
  - tex: = \frac{p(\mathcal{C}_k|\textbf{x}_{\text{I}})p(\textbf{x}_{\text{I}})}{p(\mathcal{C}_k)}\frac{p(\mathcal{C}_k|\textbf{x}_{\text{B}})p(\textbf{x}_{\text{B}})}{p(\mathcal{C}_k)}p(\mathcal{C}_k)
    why: Apply Bayes' theorem to each likelihood.
  - tex: = \frac{p(\mathcal{C}_k|\textbf{x}_{\text{I}})p(\textbf{x}_{\text{I}})p(\mathcal{C}_k|\textbf{x}_{\text{B}})p(\textbf{x}_{\text{B}})}{p(\mathcal{C}_k)}
    why: Cancel one prior.
  - tex: \propto \frac{p(\mathcal{C}_k|\textbf{x}_{\text{I}})p(\mathcal{C}_k|\textbf{x}_{\text{B}})}{p(\mathcal{C}_k)}
    why: The marginals of the observations are the same for every class.
