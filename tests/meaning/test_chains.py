from prml_check.check.derivation import check_derivation
from prml_check.sources.yaml_file import read_derivations
from tests.meaning.table import table

test_one_typo_blames_one_step = table(r"""
given broken holds holds :: (a + b)^2 ;; = a^2 + ab + b^2 ;; = a(a + b) + b^2 ;; = a^2 + 2ab + b^2
given broken holds broken :: (a + b)^2 ;; = a^2 + b^2 ;; = a^2 + 2ab + b^2 ;; = b^2 + a^2
broken holds :: (a + b)^2 = a^2 + b^2 ;; = a^2 + 2ab + b^2
given unreadable holds :: (a + b)^2 ;; = (a + b)(a + b ;; = a^2 + 2ab + b^2
unreadable holds :: (a + b)^2 = (a + b)(a + b ;; = a^2 + 2ab + b^2
unreadable undecided :: (a + b^2 = 1 ;; = 2
given broken holds :: 2x^2 ;; \propto x ;; = x^2 @@ wrt x
given broken holds holds :: \mathbf{x}^T \mathbf{y} + a + a ;; = \mathbf{x} \mathbf{y} + a + a ;; = \mathbf{x} \mathbf{y} + 2a ;; = \mathbf{y}^T \mathbf{x} + 2a
given holds broken :: \sqrt{x^2} ;; = (\sqrt{x})^2 ;; = x
""")

test_arrows = table(r"""
given holds holds :: 2x + 2 = 0 ;; \Leftrightarrow x + 1 = 0 ;; \iff x = -1
given broken holds :: 2x + 2 = 0 ;; \Leftrightarrow x - 1 = 0 ;; \iff x = -1
given holds :: x^2 = 4 ;; \Leftrightarrow x = \pm 2
given holds :: x^2 = 4 ;; \Leftrightarrow x = 2 \text{ or } x = -2
given broken :: x^2 = 4 ;; \Rightarrow x = 2
given broken :: x = 2 ;; \Leftrightarrow x^2 = 4
given holds :: x + y = 2, \quad x - y = 0 ;; \Leftrightarrow x = 1, \quad y = 1
holds :: 2x = 4 \Rightarrow x = 2
given holds :: 2x = 4 \Rightarrow ;; x = 2
given holds :: 2x < 4 ;; \Leftrightarrow -x > -2
unreadable given holds :: 2x = (4 ;; \Rightarrow x = 2 ;; \Rightarrow x^2 = 4
holds given holds :: \frac{d}{dx}(x^2 - 2x) = 2x - 2 ;; = 0 ;; \Rightarrow x = 1
given holds holds :: 2x = 4 ;; \Leftrightarrow x = 2 ;; x^2 + x = 6
given holds :: \pi_k = \frac{N_k}{\lambda} ;; \Rightarrow \sum_{k=1}^K \pi_k = \frac{1}{\lambda} \sum_{k=1}^K N_k
given given holds :: \ln N! ;; \approx N \ln N - N ;; = N (\ln N - 1)
""")

test_definitions = table(r"""
given holds :: s = a + b ;; s^2 = a^2 + 2ab + b^2
given broken :: s = a + b ;; s = a - b
given holds :: f(x) = x^2 ;; f(a + b) = (a + b)^2
broken :: \Gamma(x) = x
holds :: \sigma^4 = v^2 @@ \sigma^2 = v
broken :: x + 0 = 2 @@ x^2 = 4
holds :: c + 0 = 2a + 2 @@ c = 2b ;; b = a + 1
holds :: \mu_{N+1} = \mu_N + \frac{x_{N+1} - \mu_N}{N + 1} @@ \mu_N = \frac1N \sum_{n=1}^N x_n
holds :: v_t + 0 = b^2 v_{t-2} + b g_{t-1} + g_t @@ v_t = b v_{t-1} + g_t
broken :: v_t + 0 = b^2 v_{t-2} + g_{t-1} + g_t @@ v_t = b v_{t-1} + g_t
holds :: x_n + 0 = r^n x_0 @@ x_{n+1} = r x_n ;; n: positive integer
holds :: f(x) + f(-x) = 2 f(x) @@ f(-x) = f(x) ;; f: function
holds :: \sum_{n=1}^N t_n^2 = \sum_{n=1}^N t_n @@ t_n \in \{0, 1\}
holds :: \sum_{n=1}^N \sum_{k=1}^K r_{nk} = N @@ \sum_{k=1}^K r_{nk} = 1
holds :: F[y + \epsilon \eta] = F[y] + 2 \epsilon \int y(x) \eta(x) dx + O(\epsilon^2) @@ F[y] = \int y(x)^2 dx ;; y, \eta: function
""")

test_constants = table(r"""
holds :: (x + a)^2 = x^2 + 2ax + \text{const} @@ wrt x
broken :: (x + a)^2 = x^2 + 2ax @@ wrt x
holds :: \exp(x + a) = \exp(x + \mathrm{const}) @@ wrt x
holds :: a x^2 = \text{const} \cdot x^2 @@ wrt x
holds :: \mathbf{A}\mathbf{x} + \mathbf{b} = \mathbf{A}\mathbf{x} + \text{const} @@ wrt \mathbf{x}
undecided :: a x \propto x @@ wrt z
undecided :: a x \propto x
holds :: 2 x \propto x
holds :: \arg\max_\theta \, 2 f(\theta) + 1 = \arg\min_\theta -\ln f(\theta) @@ f: positive function
undecided :: \arg\max_\theta f(\theta) = \arg\min_\theta f(\theta) @@ f: function
""")

test_nothing_passes_for_an_empty_reason = table(r"""
undecided :: \sqrt{x - 1} = \sqrt{-x}
undecided :: \ln(-x^2) = \ln(-x^2) + 0
""")

test_an_undecided_step_may_hide_the_typo = table(r"""
given undecided holds :: x + x ;; = \zeta(3) x ;; = 2x
given undecided broken :: \zeta(2) x ;; = (x + 1)^2 ;; = x^2 + x + 1
broken :: \ln N - \sum_i \frac{n_i}{N} \ln n_i = \ln N @@ n, N: positive integer ;; \sum_i n_i = N
""")


def test_giving_up_on_a_repair_keeps_the_verdict():
    (derivation,), _ = read_derivations("steps:\n  - x + x = 3x\n", "a.yaml")
    (result,) = check_derivation(derivation, {}, abandoned={-1: "it took too long"})
    assert (result.verdict, result.suggestion) == ("broken", None)
