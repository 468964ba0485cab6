"""Steps that fail only at sizes or values which small random instances never reach."""

from tests.meaning.table import table

test_terms_that_come_late = table(r"""
broken :: \sum_{i=5}^D x_i^2 + \sum_{i=1}^D x_i^2 = \mathbf{x}^T \mathbf{x} @@ \mathbf{x}: vector(D)
broken :: \sum_{i=1}^{n-10} x_i + y = y
broken :: \sum_{i=40}^{n} x_i + y = y
broken :: \sum_{i=1}^n \sum_{j=i+5}^{n} x_i x_j + y = y
broken :: \sum_{i=1}^n x_i 1\{i > 12\} + y = y
broken :: \sum_{i=1}^{n} \binom{i}{11} x_i + y = y
broken :: \sum_{i=1}^{n} \max(0, i - 20) x_i + y = y
broken :: \sum_{i=1}^{n} \sum_{j=1}^{i-1} \sum_{k=1}^{j-1} \sum_{l=1}^{k-1} \sum_{m=1}^{l-1} x_m + y = y
undecided :: \sum_{i=500}^{n} x_i + y = y
holds :: \sum_{i=3}^n \binom{i}{3} = \binom{n+1}{4}
holds :: \sum_{k=0}^{\lfloor n/2 \rfloor} \binom{n}{2k} = 2^{n-1} @@ n: positive integer
""")

test_bounds_that_fail_far_out = table(r"""
broken :: \sum_{i=1}^n \frac{1}{i} \le 4
broken :: (\sum_{i=1}^n x_i)^2 \le 10 \sum_{i=1}^n x_i^2
broken :: (\mathbf{1}^T \mathbf{x})^2 \le 5 \mathbf{x}^T\mathbf{x} @@ \mathbf{x}: vector(D)
broken :: \sum_{i=1}^n 2^i \le n^4 + 2
broken :: \ln x \le 100 @@ x > 0
broken :: e^x \le x^{20} + 10 @@ x > 0
holds :: \frac{x}{1+x} < \ln(1+x) @@ x > 0
holds :: \lfloor x \rfloor > x - 1
holds :: \Phi(x) > 0
""")
