# Slides 48, 50 and 52.
id: '2.104'
title: The precision of the joint
uses: ['2.102']
given:
  - \mathbf{z} = \begin{pmatrix} \mathbf{x} \\ \mathbf{y} \end{pmatrix}
  - \mathbf{R} = \begin{pmatrix} \boldsymbol{\Lambda} + \mathbf{A}^T \mathbf{L} \mathbf{A} & -\mathbf{A}^T \mathbf{L} \\ -\mathbf{L} \mathbf{A} & \mathbf{L} \end{pmatrix}
wrt: ['\mathbf{x}', '\mathbf{y}']
steps:
  - tex: '-\frac{1}{2} \mathbf{x}^T (\boldsymbol{\Lambda} + \mathbf{A}^T \mathbf{L} \mathbf{A}) \mathbf{x} - \frac{1}{2} \mathbf{y}^T \mathbf{L} \mathbf{y} + \mathbf{x}^T \mathbf{A}^T \mathbf{L} \mathbf{y} = -\frac{1}{2} \mathbf{x}^T (\boldsymbol{\Lambda} + \mathbf{A}^T \mathbf{L} \mathbf{A}) \mathbf{x} + \frac{1}{2} \mathbf{x}^T \mathbf{A}^T \mathbf{L} \mathbf{y} + \frac{1}{2} \mathbf{y}^T \mathbf{L} \mathbf{A} \mathbf{x} - \frac{1}{2} \mathbf{y}^T \mathbf{L} \mathbf{y}'
    why: Take the terms of second order in (2.102), and split the cross term into symmetric halves.
  - tex: = -\frac{1}{2} \begin{pmatrix} \mathbf{x} \\ \mathbf{y} \end{pmatrix}^T \begin{pmatrix} \boldsymbol{\Lambda} + \mathbf{A}^T \mathbf{L} \mathbf{A} & -\mathbf{A}^T \mathbf{L} \\ -\mathbf{L} \mathbf{A} & \mathbf{L} \end{pmatrix} \begin{pmatrix} \mathbf{x} \\ \mathbf{y} \end{pmatrix}
    why: The four terms are the blocks of one quadratic form.
  - tex: = -\frac{1}{2} \mathbf{z}^T \mathbf{R} \mathbf{z}
    why: Name the stacked vector z and the matrix R.
  - tex: \ln p(\mathbf{x}, \mathbf{y}) = -\frac{1}{2} \mathbf{z}^T \mathbf{R} \mathbf{z} + \mathbf{z}^T \begin{pmatrix} \boldsymbol{\Lambda} \boldsymbol{\mu} - \mathbf{A}^T \mathbf{L} \mathbf{b} \\ \mathbf{L} \mathbf{b} \end{pmatrix} + \text{const}
    why: Stack the linear terms too. By (2.71), R is the precision of the joint.
