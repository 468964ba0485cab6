"""What is blamed in a document, where nothing is declared, and what is only doubted."""

import pytest

from prml_check import check_text


def steps(text, name="notes.md"):
    return [step.result for step in check_text(text, name).steps]


def aligned(rows, before="", after=""):
    body = " \\\\\n".join(rows.split(" ;; "))
    return f"{before}\n\n$$\n\\begin{{aligned}}\n{body}\n\\end{{aligned}}\n$$\n\n{after}\n"


def verdicts(text):
    return " ".join("holds" if step.verdict.holds else step.verdict for step in steps(text))


TYPOS = {
    "a lost square": ("given broken holds", r"L &= (y - wx)^2 + \lambda w^2 ;; &= y^2 - 2wxy + w^2 x + \lambda w^2 ;; &= y^2 - 2wxy + (x^2 + \lambda) w^2"),
    "a typo that is carried": ("given broken holds", r"f &= (a + b)^2 - b^2 ;; &= a^2 + ab + b^2 - b^2 ;; &= a^2 + ab"),
    "plain matrices": ("given broken holds", r"J &= (y - X\beta)^T (y - X\beta) ;; &= y^T y + 2 y^T X \beta + \beta^T X^T X \beta ;; &= y^T y - 2 \beta^T X^T y + \beta^T X^T X \beta"),
    "a stranger": ("given broken holds", r"s &= \frac{1}{2}(u + v)(u - v) ;; &= \frac{1}{2}(u^2 - z^2) ;; &= \frac{u^2}{2} - \frac{v^2}{2}"),
    "stacked equations": ("given broken holds holds", r"m(a + b) &= a ;; am - bm &= a ;; bm &= a - am ;; bm &= a(1 - m)"),
    "a left side on every row": ("given holds broken holds", r"V &= \frac{1}{n} n (s + m^2) - (s/n + m^2) ;; V &= s + m^2 - (s/n + m^2) ;; V &= s + m^2 - s/n + m^2 ;; V &= \frac{n-1}{n} s"),
    "a term copied and left unedited": ("given broken", r"H &= \sum_{k \in \{0, 1\}} g(k) \ln h(k) ;; &= g(0) \ln h(0) + g(0) \ln h(0)"),
    "the line that lost something": ("broken undecided holds", r"Q &= \exp(-\beta (t - m) / 2) \exp(-t^2) ;; &= \exp(-\beta (t - m)^2 / 2 - t^2) ;; &= \exp(-t^2 - \frac{\beta}{2} (m - t)^2)"),
    "a square on the wrong side of a bracket": ("given broken", r"(1 - a^2) v &= s ;; \Leftrightarrow v &= \frac{s}{(1 - a)^2}"),
    "a sign that only zero would excuse": ("given broken", r"r &= \frac{x^2 + 1 - 2x^2}{(x^2 + 1)^2} ;; &= \frac{x^2 - 1}{(x^2 + 1)^2}"),
    "primes that transpose": ("given broken", r"S &= (y - Xb)'(y - Xb) ;; &= y'y + 2b'X'y + b'X'Xb"),
    "a power that looks like a transpose": ("given broken", r"w &= (1 - c) \sum_{n=1}^{T} c^{n-1} ;; &= 1 + c^T"),
    "capitals that are vectors": ("given broken", r"L &= (Y - Xw)^T (Y - Xw) ;; &= Y^T Y - Y^T X w + w^T X^T X w"),
    "data that is never symmetric": ("given broken", r"\mathbf{g} &= \mathbf{X}^T \mathbf{X} \mathbf{w} - \mathbf{X}^T \mathbf{y} ;; &= \mathbf{X} (\mathbf{X} \mathbf{w} - \mathbf{y})"),
    "an equivalence in one row": ("broken", r"m = c + a m \iff m = \frac{c}{1 + a}"),
    "a lost transpose of a plain matrix": ("given broken", r"A^T (b - A x) &= 0 ;; \Rightarrow x &= (A^T A)^{-1} A b"),
    "a series that is no label": ("given broken", r"\ell &= \sum_{t=1}^n 2 (y_t - a y_{t-1})^2 ;; &= 2 \sum_{t=1}^n (y_t - a y_t)^2"),
    "a gradient of a plain function": ("given broken", r"d &= f(x) - c \langle \nabla f(x), \nabla f(x) \rangle + c^2 \|\nabla f(x)\|^2 ;; &= f(x) - c (1 + c) \|\nabla f(x)\|^2"),
    "a lost transpose of a bold vector": ("given broken", r"s &= (\mathbf{u}^T \mathbf{x})^2 ;; &= \mathbf{u}^T \mathbf{x} \mathbf{x} \mathbf{u}"),
    "an identity in an equation": ("given broken", r"V &= r + c P V ;; \Rightarrow V &= (I + c P)^{-1} r"),
    "a matrix that the next line transposes": ("given broken holds", r"g &= \sum_j (A_{kj} + A_{jk}) x_j ;; &= \sum_j A_{kj} x_j + \sum_i A_{ki} x_i ;; &= (A x)_k + (A^T x)_k"),
    "a probability that is called π": ("given broken", r"f &= x \log \pi + (1 - x) \log(1 - \pi) ;; &= x \log \frac{1 - \pi}{\pi} + \log(1 - \pi)"),
    "a conclusion in words": ("broken", r"a x + b = 0 \quad \text{so} \quad x = \frac{b}{a}"),
    "a lost transpose of a plain vector": ("given broken", r"s &= \sum_i (w^T (x_i - m))^2 ;; &= w^T \left[\sum_i (x_i - m)(x_i - m)\right] w"),
    "a free index that is lost": ("given broken", r"g &= \sum_{i=1}^m (h_i x_{ij} - y_i x_{ij}) ;; &= \sum_{i=1}^m (h_i - y_i) x_{ii}"),
    "a solution with a label": ("given broken", r"c e^{a} - (1 - c) e^{-a} &= 0 ;; \Rightarrow a_m &= \frac12 \ln \frac{c}{1 - c}"),
    "a ratio that was to cancel": ("given broken", r"I &= \sum_{k=1}^K f_k a_k ;; &= \sum_{k=1}^K f_k \frac{b_k}{a_k} b_k"),
    "a signal": ("given broken", r"e[n] &= (x[n] - a x[n-1])^2 ;; &= x^2[n] - a x[n] x[n-1] + a^2 x[n-1]^2"),
    "constants with numbers": ("given broken", r"\ln p(x) &= a (x - m)^2 + b x^2 + C_1 ;; &= (a + b) x^2 + 2 a m x + C_2"),
    "a first line that the rest does not share": ("broken undecided holds", r"m &= \frac{b^a}{\Gamma(a)} \frac{\Gamma(a - 1)}{b^{a+1}} ;; &= \frac{a}{b} ;; &= \frac{a + b}{b} - 1"),
    "a lost logarithm": ("given broken", r"L &= \log (a^t b^s) ;; &= t \log a + s b"),
    "two variances that change places": ("given broken", r"m &= \left(\frac{n x}{\sigma^2} + \frac{u}{\sigma_0^2}\right) / \left(\frac{n}{\sigma^2} + \frac{1}{\sigma_0^2}\right) ;; &= \frac{n \sigma^2 x + \sigma_0^2 u}{n \sigma_0^2 + \sigma^2}"),
    "an inner product for an outer one": ("given broken", r"\mathbf{g} &= \sum_i (\mathbf{x}_i^T \mathbf{w}) \mathbf{x}_i + \mathbf{A} \mathbf{w} ;; &= (\sum_i \mathbf{x}_i^T \mathbf{x}_i + \mathbf{A}) \mathbf{w}"),
    "a score without its logarithm": ("given broken holds", r"g &= \sum_\tau R(\tau) \nabla_\theta p_\theta(\tau) ;; &= \sum_\tau R(\tau) p_\theta(\tau) \nabla_\theta p_\theta(\tau) ;; &= E[R(\tau) \nabla_\theta \log p_\theta(\tau)]"),
    "a lost count": ("given broken", r"\ell &= \sum_{i=1}^n (x_i \log \lambda - \lambda + c_i) ;; &= \log \lambda \sum_{i=1}^n x_i - \lambda + \sum_{i=1}^n c_i"),
    "a raised t that transposes": ("given broken", r"L &= (y - X w)^t (y - X w) ;; &= y^t y + 2 w^t X^t y + w^t X^t X w"),
    "a series with a remainder": ("given broken", r"f &= (1 + h)^5 e^{a h} ;; &= 1 + (5 - a) h + O(h^2)"),
    "a stranger in the line above": ("broken", r"p = \mathcal{N}(x; \mu, \sigma^2) = \frac{1}{\sqrt{2 \pi \sigma^2}} \exp\left(-\frac{(y_i - \mu)^2}{2 \sigma^2}\right)"),
    "a ratio that cancels": ("given broken", r"\ell &= \log \sum_z p(x, z) ;; &= \sum_z q(z) \frac{p(x, z)}{q(z)}"),
    "a numbered symbol": ("given broken", r"f &= -q_1 - q_1 + q_2 - u ;; &= -2 q_2 + q_2 - u"),
    "an index from nowhere": ("given broken", r"v &= \mathrm{Var}(x - K_k x + K_k y) ;; &= \mathrm{Var}((1 - K_k) x + K_j y)"),
    "an index that is lost": ("given broken", r"s &= \sum_{i=1}^n (a x_i + b) ;; &= a \sum_{i=1}^n x + n b"),
    "a sum that is still written out": ("given broken", r"w &= \frac{\sum_{i=1}^m x_i^2 - \frac1m (\sum_{i=1}^m x_i)^2}{c} ;; &= \frac{m \sum_{i=1}^m x_i^2 + (\sum_{i=1}^m x_i)^2}{m c}"),
    "an x that is no label": ("given broken", r"y &= (2x + 3)^3 ;; &= 8x^3 + 36x + 54x + 27"),
    "a C that is no loose constant": ("given broken", r"L &= a - C \sum_i \frac{u_i^2}{4 C^2} ;; &= a + \frac{1}{4C} \sum_i u_i^2"),
    "an antiderivative": ("given broken", r"I &= \int x^2 \ln x \, dx ;; &= \frac13 x^3 \ln x + \frac13 \int x^2 \, dx"),
    "a chain rule with an unknown function": ("given holds broken", r"g &= \frac{\partial}{\partial z_i} \sum_{j=1}^C t_j \log y_j ;; &= \sum_{j=1}^C t_j \frac{\partial \log y_j}{\partial z_i} ;; &= -\sum_{j=1}^C \frac{t_j}{y_j} \frac{\partial y_j}{\partial z_i}"),
    "a derivative in an entry": ("given broken", r"g &= \frac{\partial}{\partial \theta_j} \log(1 + e^{\theta^T x}) ;; &= \frac{e^{\theta^T x}}{1 - e^{\theta^T x}} x_j"),
    "an objective": ("given broken", r"s &= \arg\max_\sigma \left(-\log \sigma - \frac{r}{2\sigma^2}\right) ;; &= \arg\min_\sigma \left(\log \sigma - \frac{r}{2\sigma^2}\right)"),
    "the norm of a matrix": ("broken", r"\frac{d}{d\mathbf{V}} \|\mathbf{X} - \mathbf{U}\mathbf{V}\|^2 = 2 \mathbf{U}^T (\mathbf{X} - \mathbf{U}\mathbf{V})"),
    "a row and a column": ("given broken", r"L &= \mathbf{c}^T \mathbf{x} + \mathbf{y}^T \mathbf{A} \mathbf{x} ;; &= (\mathbf{c}^T + \mathbf{A}^T \mathbf{y})^T \mathbf{x}"),
    "a variance that is called D": ("holds broken", r"D(X + Y) &= E(X^2) - E(X)^2 + E(Y^2) - E(Y)^2 + 2 E(XY) - 2 E(X) E(Y) ;; &= D(X) + D(Y) - 2 Cov(X, Y)"),
    "a Greek letter that is bold only at times": ("given broken", r"g &= \frac{\partial}{\partial \mu} (\mathbf{x} - \mathbf{\mu})^T \mathbf{\Sigma}^{-1} (\mathbf{x} - \mathbf{\mu}) ;; &= -2 \mathbf{\Sigma} (\mathbf{x} - \mu)"),
    "a sum of indicators that is lost": ("given broken holds", r"g &= \sum_{j=1}^m 2 x_j 1\{z_j = i\} w_i ;; &= 2 w_i x_j 1\{z_j = i\} ;; &= 2 w_i \sum_{j=1}^m x_j 1\{z_j = i\}"),
    "an estimate with a hat": ("given broken", r"\frac{n}{\lambda} - \sum_i x_i &= 0 ;; \Rightarrow \hat\lambda &= \frac{\sum_i x_i}{n}"),
}  # fmt: skip

SOUND = {
    "a left side that is solved for": r"g(1) &= 0.3 g(0) + 0.5 g(1) ;; &= 0.6 g(0)",
    "combinations after a space": r"s &= \sum_{k=0}^n k^2\:_nC_k p^k ;; &= \sum_{k=1}^n k(k-1)\:_nC_k p^k + \sum_{k=0}^n k\:_nC_k p^k",
    "combinations with the total on top": r"s &= \sum_{x=1}^n \frac{(n-1)!}{(x-1)!(n-x)!} p^x ;; &= \sum_{x=1}^n C^{n-1}_{x-1} p^x",
    "a determinant of the identity": r"|A| |A^{-1}| &= |A A^{-1}| ;; &= |I| ;; &= 1",
    "counts that can't be negative": r"s &= \sum_{k=0}^{b} \binom{N - b + k}{N - b} ;; &= \binom{N + 1}{N - b + 1}",
    "a factor that goes beside zero": r"0 &= \frac{df}{dx} ;; &= (a - 1) x^{a-2} (1 - x)^{b-1} - (b - 1) x^{a-1} (1 - x)^{b-2} ;; &= (a - 1)(1 - x) - (b - 1) x",
    "a scale in an event": r"F &= P(\sigma X + \mu \le y) ;; &= P(X \le \frac{y - \mu}{\sigma})",
    "the mean of a square in square brackets": r"v &= E[w X + (1 - w) Y]^2 ;; &= E[w^2 X^2 + (1 - w)^2 Y^2 + 2 w (1 - w) X Y]",
    "a mean without its brackets": r"E(X^2) &= E \int_a^b f(t) (1 + Y) dt ;; &= \int_a^b f(t) dt + \int_a^b f(t) E(Y) dt",
    "a mean that is named after its variable": r"v &= E(X - \mu_X)^2 ;; &= E(X^2 - \mu_X^2)",
    "repeated indices": r"h_{ij} &= a_{ki} (b_{kl} + b_{lk}) a_{lj} ;; &= a_{ki} b_{kl} a_{lj} + a_{li} b_{kl} a_{kj}",
    "a symbol from elsewhere": r"z &= a + b ;; &= c",
    "the rest of a sum": r"J &= \sum_{j=1}^d \lambda_j - \sum_{j=1}^m \lambda_j ;; &= \sum_{j=m+1}^d \lambda_j",
    "terms that are distributed alike": r"V &= c E\left[\sum_{i=0}^N D_i\right] ;; &= (N + 1) D_0 c",
    "signals in a mean": r"J &= E\{(d[n] - w u[n])^2\} ;; &= E\{d^2[n]\} - 2 w E\{d[n] u[n]\} + w^2 E\{u^2[n]\}",
    "a sum that goes into its estimate": r"v &= s + (u - m) N \left(\sum_{n=1}^N \frac{x_n}{N} - m\right) ;; &= s + N (u - m)^2",
    "counts that make up a total": r"r &= a N_1 + b N_2 - \frac{(N_1 + N_2)(a N_1)}{N} ;; &= \frac{b N_2 (N_1 + N_2)}{N}",
    "labels and probabilities that both add up": r"L &= \sum_{k=1}^K t_k \log y_k ;; &= \sum_{k=1}^{K-1} t_k \log y_k + (1 - \sum_{k=1}^{K-1} t_k) \log (1 - \sum_{k=1}^{K-1} y_k)",
    "a projection": r"e &= y^T H^T H y ;; &= y^T H y",
    "a denominator that depends on the variable": r"g &= \frac{\partial}{\partial a} \frac{e^a}{Z} ;; &= \frac{e^a Z - e^a e^a}{Z^2}",
    "a vector and its entry": r"g &= \frac{\partial}{\partial x_i} \frac{x_i}{x^2} ;; &= \frac{1}{x^2} - \frac{2 x_i^2}{x^4}",
    "a product that is defined elsewhere": r"v &= 1 / (\frac{a_t}{b_t} + \frac{1}{1 - \bar{a}_{t-1}}) ;; &= 1 / \frac{a_t - \bar{a}_t + b_t}{b_t (1 - \bar{a}_{t-1})}",
    "a mean that is known": r"v &= E[X^2] - E[X]^2 ;; &= \int x^2 f_X(x) dx - p^2",
    "a bound that is tight": r"L &= \log \sum_z p(z | x) \frac{p(x, z)}{q(z)} ;; &= \sum_z p(z | x) \log \frac{p(x, z)}{q(z)}",
    "an orthonormal basis": r"e &= \|\sum_{r=1}^R c_r \mathbf{b}_r\|^2 ;; &= \sum_{r=1}^R c_r^2 \|\mathbf{b}_r\|^2",
    "a term that a constraint removes": r"L &= \sum_i a_i y_i (w x_i + b) + c^2 ;; &= w \sum_i a_i y_i x_i + c^2",
    "a list of moments": r"E[X] &= \int_a^b \frac{x}{b - a} dx ;; E[X^2] &= \int_a^b \frac{x^2}{b - a} dx",
    "a product in two cases": r"-y C &= -(1 \cdot -b) = b ;; -y C &= -(-1 \cdot -b) = -b",
    "a system": r"2x + 3y &= 5 ;; 4x + y &= 10",
    "a list of values": r"U(0) = 52/48 & U(b) = 0 ;; I(0) = 83/144 & I(b) = 0.61",
    "a list of solutions": r"x &= -1, & y &= 0 ;; x &= 0, & y &= -1 ;; x &= \frac{1 - \sqrt5}{2}, & y &= \frac{1 - \sqrt5}{2} ;; x &= \frac{1 + \sqrt5}{2}, & y &= \frac{1 + \sqrt5}{2}",
    "an update": r"w &= w - \eta g",
    "an ordering": r"-\infty \equiv \theta_0 \le \theta_1 \le \ldots \le \theta_{J-1} \le \theta_J \equiv \infty",
    "a bound from a theorem": r"V &= \operatorname{Var}(F) + \gamma^2 ;; &\le \operatorname{Var}(G) + \gamma^2",
    "a constant dropped in silence": r"\ell &= -\frac{1}{2}(x - \mu)^2 - \frac{1}{2} \ln 2\pi ;; &= -\frac{1}{2}(x - \mu)^2",
    "a row that goes on": r"g &= \sum_j (a_j - b_j) ;; &= \sum_j a_j ;; & \mbox{} - \sum_j b_j",
    "rounded numbers": r"p &= \frac{1}{17} ;; &= 0.0588",
    "a left side in words": r"x &= a + b ;; \text{total time} &= a + 2b",
    "a quantile function": r"q(e^p) &= \log \frac{e^p}{1 - e^p} ;; &= p - \log(1 - e^p)",
    "an inverse function": r"g(x) &= cx ;; x &= g^{-1}(y) = \frac{1}{c} y",
    "a divergence after a sum": r"L &= \sum_z q(z) \log \frac{p(x, z)}{q(z)} ;; &= \sum_z q(z) \log p(x \mid z) - \mathrm{KL}(q(z) \| p(z))",
    "primes that transpose": r"V &= (X'X)^{-1} X' S ((X'X)^{-1} X')' ;; &= (X'X)^{-1} X' S X (X'X)^{-1}",
    "orthonormal columns": r"e &= \|\mathbf{X} - \mathbf{X}\mathbf{U}\mathbf{U}^T\|_F^2 ;; &= \|\mathbf{X}\|_F^2 - \|\mathbf{X}\mathbf{U}\|_F^2",
    "a mean that has no bar": r"s &= \sum_{n=1}^N (x_n - m)^2 ;; &= \sum_{n=1}^N x_n^2 - N m^2",
    "a mean and its update": r"s &= n (m - m')^2 + (x - m')^2 ;; &= (x - m)(x - m')",
    "a constant inside an expectation": r"R &= E((\hat\theta - m + m - \theta)^2) ;; &= E((\hat\theta - m)^2) + 2(m - \theta) E(\hat\theta - m) + (m - \theta)^2",
    "a name for a running mean": r"Q_{n+1} &= \frac{1}{n+1} (R_{n+1} + \sum_{i=1}^n R_i) ;; &= \frac{1}{n+1} (R_{n+1} + n Q_n)",
    "a name for what is left of a square": r"g &= \exp(-a t^2 + 2 a m t) ;; &= \exp(-a (t - m)^2 - Y)",
    "detailed balance": r"\pi(i) P(i, j) &= \pi(j) P(j, i)",
    "positive functions in a minimum": r"m &= \min\{f(a), g(b)\} ;; &= g(b) \min\{\frac{f(a)}{g(b)}, 1\}",
    "cases in rows": r"g(y) &= z \quad \text{if } y = 0 ;; g(y) &= (1 - z) f(y) / (1 - f(0)) \quad \text{if } y > 0 ;; g(y) &= z",
    "vectors in angle brackets": r"D &= (p + q) a + p q b ;; &= \langle p + q, p q \rangle \cdot \langle a, b \rangle",
    "symmetric weights": r"E &= \sum_{i=1}^n \sum_{j=1}^n w_{ij} (x_i - x_j)^2 ;; &= 2 \sum_{i=1}^n \sum_{j=1}^n w_{ij} (x_i^2 - x_i x_j)",
    "the tail of a sum": r"J &= \sum_{j=1}^p a_j - \sum_{j=1}^q a_j ;; &= \sum_{j=q+1}^p a_j",
    "an identity among plain letters": r"e &= w - c A w ;; &= (I - c A) w",
    "labels in an equation": r"a y_1 + b y_2 &= c y_1 + d y_2 ;; \Rightarrow a &= c + y_1 y_2 (d - b)",
    "a constant with a full stop": r"\ln p(x) &= -(x - m)^2 + {\rm const.} ;; &= -x^2 + 2 m x + {\rm const.}",
    "the derivative of what only prose defines": r"\frac{\partial KL}{\partial s} &= -\frac{1}{2} \frac{\partial}{\partial s}(s - e^s)",
    "a name for an expression": r"g &= \sum_i (y_i x_i - e^{b x_i} x_i) ;; &= \sum_i (y_i - \mu_i) x_i",
}  # fmt: skip


@pytest.mark.parametrize("name", TYPOS)
def test_a_typo_blames_one_row(name):
    expected, rows = TYPOS[name]
    assert verdicts(aligned(rows)) == expected


@pytest.mark.parametrize("name", SOUND)
def test_sound_rows_raise_no_alarm(name):
    assert {"broken", "unreadable"}.isdisjoint(verdicts(aligned(SOUND[name])).split())


def test_a_stated_constraint_is_used_where_it_does_not_stand_as_such():
    rows = r"e &= \|x - (w^T x) w\|^2 ;; &= x^T x - (w^T x)^2"
    assert verdicts(aligned(rows, before="Take $w^T w = 1$.")) == "given holds"


def test_nothing_is_blamed_that_holds_under_all_the_definitions():
    before = r"Let $m = \frac1N \sum_{i=1}^N x_i$ and $v = \frac1N \sum_{i=1}^N (x_i - m)^2$."
    rows = r"\frac{\partial v}{\partial x_k} &= \frac2N \sum_{i=1}^N (x_i - m) (\delta_{ik} - \frac1N)"
    assert "broken" not in verdicts(aligned(rows, before))


def displays(*parts):
    return "\n\n".join(part if part.startswith(("#", "When")) else f"$${part}$$" for part in parts)


ACROSS_DISPLAYS = {
    "an equation for a derivative further up": (
        [r"\frac{dE}{da} = -U e^{-a} + V e^{a}", r"\frac{dE}{db} = b - 1", r"@ U + V e^{2a} = 0"], "-", ""),
    "a definition that is worked on further down": (
        [r"B = (a + b)^2 x - (a - b)^2 x + c", "When expanded:", r"B = c @ 4 a b x"], "+", "-"),
    "a defined function at another point": (
        [r"g(z) = \frac{1}{1 + e^{-z}}", r"g(w x + b) = \frac{1}{1 @ e^{-(w x + b)}}"], "+", "-"),
    "an equation solved for another symbol": (
        [r"x_t = \sqrt{a} x_0 + \sqrt{1 - a} u", r"s = 1", r"x_0 = \frac{1}{\sqrt{a}} (x_t @ \sqrt{1 - a} u)"], "-", "+"),
    "the root of an equation in the text": (
        ["When $p^2 - q p - q r = 0$, the positive root is", r"p = \frac{q + \sqrt{q^2 + @ q r}}{2}"], "4", "2"),
    "a recurrence, one step back": (
        [r"y_t = c + a y_{t-1}", r"v = b (y_{t-1} - 1)^2 = b (c + @ y_{t-2} - 1)^2"], "a", "a^2"),
    "an iterate": (
        [r"x^{k+1} = x^k - c g", r"d = (x^{k+1} - m)^2 = (x^k - m)^2 @ 2 c g (x^k - m) + c^2 g^2"], "-", "+"),
    "a definition by its reciprocal": (
        [r"\frac{1}{v} = \frac{1}{a} + \frac{1}{b}", r"m = v \frac{x}{a} = \frac{b x}{a @ b}"], "+", "-"),
    "the derivative of a logarithm that was given": (
        [r"\log r(a) = -\frac{(a - m)^2}{2 s}", r"\frac{\partial \log r(a)}{\partial m} = @\frac{a - m}{s}"], "", "-"),
    "a matrix called P from the section above": (
        [r"P_{i} = \frac{e^{s_i}}{1 + e^{s_i}}", "# Next", r"\frac{\partial P_i}{\partial s_i} = P_i (1 @ P_i)"], "-", "+"),
    "a function that the next section evaluates": (
        [r"f(x) = \frac12 a x^2 - b x", "# Next", r"f(x + h) = \frac12 a (x + h)^2 - b (x + h) = f(x) + h (a x - b) + @ a h^2"], r"\frac12", ""),
    "an optimum that is negative": (
        [r"J = \sum_{j=1}^T \left[G_j w_j + \frac12 (H_j + c) w_j^2\right] + d T", r"w_j^* = @\frac{G_j}{H_j + c}"], "-", ""),
    "the variance of a difference": (
        [r"\mathrm{Var}(Y - b (C - m)) = \mathrm{Var}(Y) - @ b \mathrm{Cov}(Y, C) + b^2 \mathrm{Var}(C)"], "2", ""),
    "the derivative of a word": (
        [r"RSS(b) = \sum_i (y_i - b x_i)^2", r"\frac{\partial RSS}{\partial b} = -2 \sum_i x_i (y_i @ b x_i)"], "-", "+"),
    "a derivative by a prime": ([r"f(x) = \ln x - x^2", r"f''(x) = @\frac{1}{x^2} - 2"], "-", ""),
    "a definition under an earlier heading": (
        [r"J = (t - w x)^2 + c w^2", "# Next", r"\frac{\partial J}{\partial w} = 2 x (w x - t) + @ c w"], "2", ""),
    "a derivative that prose sets to zero": (
        [r"\frac{\partial L}{\partial p} = \frac{k}{p} - \frac{n - k}{1 - p}", r"\hat p = @"], r"\frac{k}{n}", r"\frac{n}{k}"),
    "a definition whose sum reaches far": (
        [r"L(p) = \sum_{i=1}^m y_i \log p + (1 - y_i) \log(1 - p)",
         r"\frac{\partial L}{\partial p} = \sum_{i=1}^m \left(\frac{y_i}{p} @ \frac{1 - y_i}{1 - p}\right)"], "-", "+"),
    "the optimum of the line above": (
        [r"J = G w + \frac12 (H + c) w^2", r"w^* = @\frac{G}{H + c}"], "-", ""),
    "a derivative in which most symbols vanish": (
        [r"L = w^2 + C s + a (1 - s - w b) - u s", r"\frac{\partial L}{\partial s} = C - a @ u"], "-", "+"),
    "the case after i = j": (
        [r"a_i = \frac{e^{z_i}}{\sum_{k=1}^C e^{z_k}}", "When $i = j$ it is plain.", r"When $i \ne j$:",
         r"\frac{\partial a_i}{\partial z_j} = @a_i a_j"], "-", ""),
}  # fmt: skip


@pytest.mark.parametrize("name", ACROSS_DISPLAYS)
def test_a_lone_display_is_checked_against_those_above(name):
    parts, right, wrong = ACROSS_DISPLAYS[name]
    assert verdicts(displays(*parts).replace("@", right)).endswith("holds")
    assert verdicts(displays(*parts).replace("@", wrong)).endswith("broken")


@pytest.mark.parametrize(
    ("before", "rows"),
    [
        ("At $x = 1$:", r"g &= \frac12 \cdot \frac{6x}{x^2 + 5} ;; &= \frac{3x}{x + 5}"),
        ("It vanishes for $p = q$.", r"g &= \frac{q - p}{q} - 4 (q - p) ;; &= (q - p) (\frac1q + 4)"),
        ("", r"g &= f(a + b) + f(a - b) ;; &= 2 f(a)"),
        ("", r"\nabla_b L &= \sum_k a_k y_k = 0"),
    ],
)
def test_a_special_case_or_an_empty_reading_passes_nothing(before, rows):
    assert not verdicts(aligned(rows, before)).endswith("holds")


def test_the_equations_of_a_system_and_its_solutions_are_no_steps():
    system = aligned(r"2x + 4y + 1 &= 0 ;; 4x + 2y - 1 &= 0") + displays(r"x = -\frac12 - 2y")
    solutions = aligned(r"(x, y) &= (-1, \frac12) ;; (x, y) &= (-1, 0.5) ;; (x, y) &= (1, -\frac12)")
    assert "broken" not in verdicts(system) + verdicts(solutions)


def test_a_derivative_that_is_set_to_zero_may_lose_a_factor():
    text = displays(r"J = \sum_i (y_i - m)^2", r"\frac{\partial J}{\partial m} = \sum_i (y_i - m) = 0")
    assert "broken" not in verdicts(text)


def test_a_special_case_further_down_does_not_pass_a_step():
    rows = r"b &= A^{-1} (A - c) w ;; &= w + c A^{-1} w"
    assert verdicts(aligned(rows, before="Let $A = s + c$.", after="Take $c = 0$.")) == "given broken"


def test_a_solution_further_down_does_not_pass_a_gradient():
    gradient = aligned(r"g &= \sum_{n=1}^N (2 x_n - 2 m) / s ;; &= 2 s \sum_{n=1}^N (x_n - m)")
    assert verdicts(gradient + displays(r"m = \frac1N \sum_{n=1}^N x_n")).split()[1] != "holds"


def test_a_set_is_not_taken_to_hold_every_index():
    rows = r"\sum_{i \in C} (x_i - m) &= 0 ;; \Rightarrow m &= \frac1n \sum_{i \in C} x_i"
    assert verdicts(aligned(rows)) == "given undecided"


def test_a_case_does_not_pass_an_index_that_has_left_its_sum():
    rows = r"R &= \sum_{j=1}^K p_j - p_i ;; &= \sum_{k=1}^K p_k - p_j"
    assert verdicts(aligned(rows, before="The loss is 0 when $i = j$.")).split()[1] != "holds"


def test_a_derivative_at_a_point_is_not_mended_to_zero():
    text = displays(
        r"L(a) = n \ln a - a s", r"\hat a = \frac{n}{s}", r"\frac{d^2 L(\hat a)}{d a^2} = -\frac{1}{n} s^2"
    )
    assert "broken" not in verdicts(text)


def test_an_event_does_not_make_its_variable_a_constant():
    rows = r"v &= E[Y] + V[Y] ;; &= \frac{a (b + 1)}{b^2}"
    assert (
        verdicts(aligned(rows, before="Given $Y = y$ it is Poisson, and $E[Y] = a/b$.")) == "given undecided"
    )


def test_what_was_solved_for_is_no_definition_in_the_next_section():
    above = aligned(r"2y - 2m &= 0 ;; \Leftrightarrow y &= m")
    below = aligned(r"L &= (y - m)^2 + (y - m)(m - t) ;; &= (y - m)(y + t)")
    assert verdicts(f"{above}\n# Next\n{below}").endswith("broken")


def test_one_symbol_for_another_is_blamed_once_both_have_a_meaning():
    rows = r"S &= A + Q ;; V &= (1 - k)^2 B + k^2 R + Q ;; &= B - 2 k B + k^2 (B + Q) + Q"
    assert verdicts(aligned(rows)) == "given given broken"


def test_a_count_with_an_index_is_not_the_total():
    rows = r"g &= \sum_{n=1}^N r_{nk} (x_n - m) ;; &= \sum_{n=1}^N r_{nk} x_n - N m"
    assert verdicts(aligned(rows)) == "given undecided"
    assert verdicts(aligned(rows, before=r"Let $N_k = \sum_{n=1}^N r_{nk}$.")) == "given broken"


def test_labels_inside_a_definition_may_square_to_one():
    rows = r"g &= 1 - y_i \sum_{j=1}^m a_j y_j K_{ij} ;; &= y_i (b - E_i)"
    assert "broken" not in verdicts(
        aligned(rows, before=r"Let $E_i = \sum_{j=1}^m a_j y_j K_{ij} + b - y_i$.")
    )


def test_derivatives_of_what_nothing_links_up_do_not_pass_as_zero():
    assert verdicts(aligned(r"g &= c \nabla_\theta u ;; &= \nabla_\theta v")) == "given undecided"


def test_a_negative_case_is_tried():
    cases = r"\begin{cases} v - c & v > c \\ 0 & |v| \le c \\ v @ c & v < -c \end{cases}"
    text = displays(rf"s = \operatorname{{sign}}(v) \max(|v| - c, 0) = {cases}")
    assert verdicts(text.replace("@", "+")) == "holds"
    assert verdicts(text.replace("@", "-")) != "holds"


def test_a_density_of_one_member_takes_the_others_as_constants():
    rows = r"\ln q(x_{t-1}) &= (x_t - a x_{t-1})^2 + \text{const} ;; &= a^2 x_{t-1}^2 @ 2 a x_t x_{t-1} + \text{const}"
    assert verdicts(aligned(rows.replace("@", "-"))) == "given holds"
    assert verdicts(aligned(rows.replace("@", "+"))) == "given broken"


def test_a_label_that_may_be_zero_is_not_taken_to_be_positive():
    rows = r"l &= y a + (1 - y) b ;; &= y a + (1 - y) a + b - b"
    assert verdicts(aligned(rows, before=r"Let $y \in \{0, 1\}$.")).split()[1] != "holds"


def test_a_constraint_ties_symbols_together():
    before = r"The gradient vanishes where $\mathbf{w} - \sum_{i=1}^N a_i y_i \mathbf{x}_i = 0$."
    rows = r"W &= \mathbf{w}^T \mathbf{w} ;; &= \sum_{i=1}^N \sum_{j=1}^N a_i a_j y_i y_@ \mathbf{x}_i^T \mathbf{x}_j"
    assert verdicts(aligned(rows.replace("@", "j"), before)) == "given holds"
    assert verdicts(aligned(rows.replace("@", "i"), before)) == "given broken"


def test_a_transpose_is_put_back_where_a_macro_makes_the_others():
    rows = r"s &= (\tp{\mathbf{w}} \mathbf{m})^2 \\ &= \tp{\mathbf{w}} \mathbf{m} \mathbf{m} \mathbf{w}"
    text = "\\newcommand{\\tp}[1]{#1^T}\n\\begin{align}\n" + rows + "\n\\end{align}"
    assert steps(text, "notes.tex")[1].suggestion == r"&= \tp{\mathbf{w}} \mathbf{m} \mathbf{m}^T \mathbf{w}"


def test_a_missing_fact_is_named():
    *_, last = steps(aligned(r"q &= x^T A y + y^T A x ;; &= 2 x^T A y"))
    assert last.verdict == "undecided"
    assert "A is symmetric" in last.message


def test_a_definition_below_is_used():
    rows = r"v &= \frac{a + b}{2} \cdot 4 ;; &= 2c"
    assert verdicts(aligned(rows)) == "given undecided"
    assert verdicts(aligned(rows, after="where $c = a + b$.")) == "given holds"


def test_a_comment_supplies_a_fact_or_silences_a_row():
    rows = r"q &= \mathbf{x}^T \mathbf{A} \mathbf{y} ;; &= \mathbf{y}^T \mathbf{A} \mathbf{x}"
    assert (
        verdicts(aligned(rows, before=r"<!-- prml-check: given \mathbf{A} = \mathbf{A}^T -->"))
        == "given holds"
    )
    assert (
        verdicts(aligned(TYPOS["a lost square"][1], before="<!-- prml-check: ignore -->"))
        == "given given given"
    )


def test_a_repair_is_of_what_the_author_typed():
    text = "\\newcommand{\\half}{\\frac{1}{2}}\n\\begin{align}\nK &= \\half m (v + u)^2 \\\\\n&= \\half m v^2 - m u v + \\half m u^2\n\\end{align}"
    assert steps(text, "notes.tex")[1].suggestion == r"&= \half m v^2 + m u v + \half m u^2"


@pytest.mark.parametrize("bold", [r"\mbox{\boldmath $x$}", r"\mbox{\boldmath$x$}", r"\text{\bf x}"])
def test_old_ways_to_write_bold(bold):
    assert verdicts(aligned(rf"n &= {bold}^T {bold} ;; &= \|\mathbf{{x}}\|^2")) == "given holds"


def test_usual_macros_need_no_definition():
    assert verdicts(aligned(r"v &= \E[(X - \E[X])^2] ;; &= \E[X^2] - \E[X]^2")) == "given holds"


def test_a_divergence_among_the_conditions_of_its_own_density_is_read():
    text = displays(r"d = \mathrm{KL}(p_a \| p_b) = E[\log p(x | \mathrm{KL}(p_a \| p_b) a)]")
    assert "nested" not in steps(text)[0].message


def test_a_wrong_solution_does_not_accuse_the_equation_that_it_came_from():
    rows = r"\frac{\partial}{\partial s} \sum_{i=1}^n \left(-2 \ln s - \frac{x_i^2}{2 s^2}\right) &= 0 ;; \iff s^2 &= \frac1n \sum_{i=1}^n x_i^2"
    assert verdicts(aligned(rows)) == "given broken"


def test_a_repair_that_defines_a_size_by_itself_is_passed_over():
    before = r"Let $\mu = \frac1m \sum_{i=1}^m x_i$ and $v = \frac1m \sum_{i=1}^m (x_i - \mu)^2$."
    rows = r"\frac{\partial v}{\partial x_k} &= \frac2m \sum_{i=1}^m (x_i - \mu) \left(\delta_{ik} - \frac1m\right) ;; &= \frac{2}{m - 1} (x_k - \mu)"
    assert verdicts(aligned(rows, before)).endswith("broken")


def test_a_constraint_does_not_let_labels_excuse_a_wrong_index():
    before = r"Here $\sum_{i=1}^N a_i y_i = 0$ and $\mathbf{w} - \sum_{i=1}^N a_i y_i \mathbf{x}_i = 0$."
    rows = r"W &= \sum_{i=1}^N a_i - \mathbf{w}^T \mathbf{w} ;; &= \sum_{i=1}^N a_i - \sum_{i=1}^N \sum_{j=1}^N a_i a_j y_i y_@ \mathbf{x}_i^T \mathbf{x}_j"
    assert verdicts(aligned(rows.replace("@", "j"), before)) == "given holds"
    assert verdicts(aligned(rows.replace("@", "i"), before)) == "given broken"


def test_a_step_must_hold_for_each_value_that_one_sentence_gives():
    before = r"Let $c = 1$ for an event and $c = 0$ otherwise."
    assert verdicts(aligned(r"L &= f^c S^{1 - c} ;; &= f S^{1 - c}", before)).split()[1] != "holds"
    assert verdicts(aligned(r"L &= f^c S^{1 - c} ;; &= c f + (1 - c) S", before)).split()[1] != "broken"


def test_what_stands_between_bars_may_be_negative():
    assert verdicts(aligned(r"L &= a \ln b + |t| ;; &= a \ln b + t")).split()[1] != "holds"


def test_a_wrong_limit_is_found_under_a_definition():
    rows = r"J &= \sum_{j=1}^T (g_j + h_j) w_j^2 + \sum_{j=1}^T w_j ;; &= \sum_{j=1}^@ (G_j w_j^2 + w_j)"
    before = r"There are $n$ points. Let $G_j = g_j + h_j$."
    assert verdicts(aligned(rows.replace("@", "T"), before)) == "given holds"
    assert verdicts(aligned(rows.replace("@", "n"), before)) == "given broken"


def test_a_derivative_is_mended_on_its_right_side():
    text = displays(r"L(a) = (1 - c) e^{-a} + c e^{a}", r"L'(a) = (1 - c) e^{-a} + c e^{a}")
    assert steps(text)[1].suggestion == r"L'(a) = -(1 - c) e^{-a} + c e^{a}"


def test_an_update_leaves_the_definition_from_above_in_force():
    rows = r"r_{k+1} &= b - A (x_k + a p_k) ;; &= r_k @ a A p_k"
    above = "Let $r_k = b - A x_k$.\n\n$$f = x^T A x$$\n\n# Updates"
    assert verdicts(aligned(rows.replace("@", "-"), above)).split()[-1] == "holds"
    assert verdicts(aligned(rows.replace("@", "+"), above)).split()[-1] == "broken"


def test_a_recurrence_that_misses_a_definition_accuses_nobody():
    text = displays(
        r"\phi(x) = \frac12 A x^2 - b x",
        r"r_k = b - A x_k",
        r"\alpha_k = \frac{p_k r_k}{A p_k^2}",
        r"x_{k+1} = x_k + \alpha_k p_k",
        r"\phi(x_k) - \phi(x_{k+1}) = \frac{r_k^2}{2 A}",
    )
    assert "broken" not in verdicts(text)


def test_a_function_that_is_defined_without_arguments_is_not_the_same_everywhere():
    text = aligned(r"d &= F(x) - F(y) ;; &= 2 F(x) - 2 F(y)", before="Let $F = f + h$.")
    assert verdicts(text).split()[1] != "holds"
