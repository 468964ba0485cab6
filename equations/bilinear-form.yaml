# Slides 7 and 8.
id: bilinear-form
title: Reversing a bilinear form
symbols:
  \mathbf{A}: matrix M x N
  \mathbf{S}: symmetric matrix D
given:
  - \mathbf{a} = (a_1, \ldots, a_M)^T
  - \mathbf{b} = (b_1, \ldots, b_N)^T
steps:
  - tex: \mathbf{a}^T \mathbf{A} \mathbf{b} = \sum_{i=1}^M \sum_{j=1}^N a_i (\mathbf{A})_{ij} b_j
    why: Write the product in components.
  - tex: = \sum_{j=1}^N \sum_{i=1}^M b_j (\mathbf{A}^T)_{ji} a_i
    why: Scalars commute, and transposing exchanges the indices.
  - tex: = \mathbf{b}^T \mathbf{A}^T \mathbf{a}
    why: Read the sums as a matrix product again.
  - tex: \mathbf{u}^T \mathbf{S}^{-1} \mathbf{v} = \mathbf{v}^T (\mathbf{S}^{-1})^T \mathbf{u}
    why: Apply this to the inverse of a symmetric matrix.
  - tex: = \mathbf{v}^T \mathbf{S}^{-1} \mathbf{u}
    why: That inverse is symmetric too (ex-2.22).
